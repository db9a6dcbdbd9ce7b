program gaps(output);
var total: integer
  mean: real;
begin
  totl := 0
  mean := 1
  if mean => 1 then total := mean;
  writeln(total)
end.

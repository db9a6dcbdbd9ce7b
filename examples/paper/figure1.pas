{ Figure 1: a program on its way through the three phases. }
program figure1(output);
var a: array [1..1000] of integer;
  i, sum: integer;
begin
  for i := 1 to 1000 do a[i] := 2 * i - 1;
  sum := 0;
  for i := 1 to 1000 do sum := sum + a[i];
  writeln(sum)
end.

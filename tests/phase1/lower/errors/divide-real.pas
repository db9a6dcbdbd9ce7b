program fails(output);
var x: real;
begin
  x := 0;
  writeln(1 / x) { fails here }
end.

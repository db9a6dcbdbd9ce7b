program fails(output);
var x: real;
begin
  x := 0;
  writeln(ln(x)) { fails here }
end.

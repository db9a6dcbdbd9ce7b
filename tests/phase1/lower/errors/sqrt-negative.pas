program fails(output);
var x: real;
begin
  x := -0.1;
  writeln(sqrt(x)) { fails here }
end.

{ flags: --check=all }
program fails(output);
var x: real;
begin
  x := 1e200;
  x := x * x { fails here }
end.

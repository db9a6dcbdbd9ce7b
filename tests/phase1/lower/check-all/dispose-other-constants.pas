{ flags: --check=all }
program fails(output);
type shape = record case round: boolean of true: (radius: integer); false: (side: real) end;
var p: ^shape;
begin
  new(p, true);
  dispose(p) { fails here }
end.

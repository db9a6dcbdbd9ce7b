{ flags: --check=all }
program fails(output);
type shape = record case round: boolean of true: (radius: integer); false: (side: real) end;
var p: ^shape;
begin
  new(p, true);
  p^.round := true;
  p^.round := false { fails here }
end.

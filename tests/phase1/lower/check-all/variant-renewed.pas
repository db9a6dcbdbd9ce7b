{ flags: --check=all }
program fails(output);
type shape = record case round: boolean of true: (radius: integer); false: (side: real) end;
var s: shape;
begin
  s.round := true;
  s.radius := 1;
  s.round := false;
  s.round := true;
  writeln(s.radius) { fails here }
end.

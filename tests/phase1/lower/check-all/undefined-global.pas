{ flags: --check=all }
program fails(output);
var i: integer;
begin
  if maxint < 0 then i := 1;
  writeln(i) { fails here }
end.

{ flags: --check=all }
program fails(output);
var i: integer;
begin
  i := maxint;
  i := succ(i) { fails here }
end.

{ flags: --check=all }
program fails(output);
var i: integer;
begin
  i := maxint;
  i := i + 1 { fails here }
end.

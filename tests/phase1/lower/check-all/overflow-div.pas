{ flags: --check=all }
program fails(output);
var i, j: integer;
begin
  i := -maxint - 1;
  j := -1;
  i := i div j { fails here }
end.

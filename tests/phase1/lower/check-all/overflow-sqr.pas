{ flags: --check=all }
program fails(output);
var i: integer;
begin
  i := 65536;
  i := sqr(i) { fails here }
end.

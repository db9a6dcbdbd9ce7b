{ flags: --check=all }
program fails(output);
var i: integer;
begin
  i := 0;
  writeln(1:i) { fails here }
end.

{ flags: --check=all }
program fails(output);
var i: integer;
begin
  for i := 1 to 2 do;
  writeln(i) { fails here }
end.

{ flags: --check=all }
program fails(output);
var u: record case boolean of true: (i: integer); false: (c: char) end;
begin
  u.i := 65;
  writeln(u.c) { fails here }
end.

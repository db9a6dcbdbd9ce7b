{ flags: --check=all }
program fails(output);
var u: record case boolean of true: (i: integer); false: (c: char) end;
procedure p(var n: integer);
begin
  u.c := 'a'
end;
begin
  p(u.i) { fails here }
end.

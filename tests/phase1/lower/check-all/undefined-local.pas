{ flags: --check=all }
program fails(output);
procedure p(first: boolean);
var a: array [1..2] of integer;
begin
  if first then a[1] := 1;
  a[2] := a[1] { fails here }
end;
begin
  p(true);
  p(false)
end.

{ flags: --passes=promote,hoist-checks }
program failingpiece(output);
var
  a: array [1..30] of integer;
  i, k: integer;
begin
  k := 0;
  a[1] := 5;
  for i := 3 to 23 do
  begin
    if i <= 3 then;
    case 1 + 1 of
      0: k := a[1];
      1:
    end
  end;
  writeln(k)
end.

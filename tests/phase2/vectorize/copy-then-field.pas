{ flags: --passes=vectorize --ignore-cost }
program copythenfield(input, output);
{ The field is set after the copy writes it, whichever way the copy's reading depends on that. }
var
  a: array [0..50] of record tag: char; x: real; n: integer end;
  i, shift: integer;
begin
  read(shift);
  for i := 0 to 50 do
  begin
    a[i].tag := 'a';
    a[i].x := i;
    a[i].n := i
  end;
  for i := 0 to 39 do
  begin
    a[i + shift] := a[i];
    a[i + shift].x := 100
  end;
  for i := 0 to 9 do writeln(a[i].x:5:1, a[i].n:3)
end.

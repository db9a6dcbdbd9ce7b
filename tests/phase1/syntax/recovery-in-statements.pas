program recovery(output);
var a, b: integer; v: array [1..2] of integer;
begin
  a := (1 + ) * f(b, 2) + 3;
  if a + then begin b := 1; b := 2 end else b := 3;
  while a > 0 then a := a - 1;
  if a = 1 b := 2 else b := 3;
  for a := 1 to do writeln(a);
  case a of
    1: b := * 2;
    : b := 3;
    3: b := 4
  end;
  case a + of 1: b := 1 end;
  with do b := 1;
  repeat b := 1 until ;
  writeln(v[1, b);
  b := 5
end.

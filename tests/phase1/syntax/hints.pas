program hints(output);
var a, b: integer; v: array [1..2] of integer;
procedure fixed(v: array [1..2] of integer);
begin end;
procedure anonymous(p: ^integer);
begin end;
begin
  a := a * -b;
  if a < b and b < 10 then a := 1;
  if a := b then a := 2;
  v(1) := 3;
  case a of 1: b := 1; if b > 0 then b := 2 end;
  a := 4
end.

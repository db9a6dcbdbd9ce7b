program roles(output);
const size = 4;
type index = 1..size;
var n: integer; wrong: size; a: array [1..n] of real; v: array [index] of real; p: ^index;
function next: integer; begin next := 1 end;
procedure step; begin end;
begin
  size := 5;
  n := index;
  n := step;
  next;
  n;
  n := trunc(v(1));
  next := 2;
  n[1] := 2;
  n.field := 2;
  n^ := 2
end.

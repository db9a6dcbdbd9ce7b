{ Figure 6: a recursion in normal form. }
program figure6(output);

function f(n, x: integer): integer; { expect: vector }
var y, first, second, third: integer;
begin
  y := (x * 7 + n) mod 101; first := 1; second := 2; third := 3;
  if n > 0 then first := f(n - 1, y);
  if (n > 0) and (y > 30) then second := f(n - 1, y + 1);
  if (n > 0) and (y > 60) then third := f(n - 1, x + y);
  f := (first * 5 - second * 3 + third + y) mod 10007
end;

begin
  writeln(f(12, 5))
end.

{ What a call gives is checked before the next iteration loads the arguments of its own. In the
  end a subscript is out of bounds, deep in the tree. }
program checkedtails(input, output);
type small = 0..9999;
var
  step: array [1..12] of integer;
  n, i, modulus: integer;

function ways(first, x: integer): small; { expect: vector }
var i: integer; sum: small;
begin
  sum := x mod 7;
  for i := first to n do
    sum := (sum + 1000 div (1 + ways(i + 1, x + step[i]))) mod modulus; { expect: runtime-error }
  ways := sum
end;

begin
  read(n, modulus);
  for i := 1 to 12 do step[i] := i * i mod 11;
  writeln(ways(n + 1, 3), ways(n, 3), ways(1, 3));
  modulus := 20 * modulus; step[n] := 0;
  writeln(ways(1, 5));
  n := n + 4;
  writeln(ways(1, 5))
end.

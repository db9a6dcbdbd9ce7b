program operators(output);
var
  n: integer; x: real; b: boolean; c: char;
  p, q: ^integer; s: set of char; a: array [1..2] of real;
begin
  n := n + b;
  n := x div 2;
  n := n mod x;
  b := not n;
  n := -c;
  b := b and n;
  b := n = 1 and b;
  b := n = c;
  b := p < q;
  b := s < s;
  b := a = a;
  b := 'abc' < 'ab';
  b := x in s;
  b := c in c;
  b := n in s;
  s := s / s;
  s := [x];
  s := ['a', 1]
end.

program assignments(output);
type count = integer; name = packed array [1..5] of char;
var
  n: count; x: real; c: char; s: name;
  loose: array [1..5] of char;
  a: array [1..3] of real;
  b: array [1..3] of real;
  f, g: text;
  letters: set of char; tight: packed set of char;
begin
  n := 1 + n / 2;
  n := x * 2;
  c := n;
  s := 'abc';
  s := 'abcdef';
  loose := 'abcde';
  a := b;
  f := g;
  letters := [1];
  letters := tight;
  a['c'] := 0;
  a[n / 2] := 0
end.

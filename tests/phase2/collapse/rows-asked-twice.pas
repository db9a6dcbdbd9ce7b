{ flags: --ignore-cost --passes=promote,simplify,alias,range,subscript,hoist-checks,simplify,distribute,interchange,tile(size=4),unroll-jam(factor=3),collapse(list=20) }
{ Ranges show that the rows of a tile are short when the nest is priced, and no longer afterwards. }
program twice(input, output);
type matrix = array [-6..4, -6..4] of real;
var a, b, c: matrix; i, j, k, zero: integer; t: real;
begin
  read(zero);
  for i := -6 to 4 do
    for j := -6 to 4 do
    begin a[i, j] := i + j; b[i, j] := i - j; c[i, j] := i * j end;
  for i := -4 + zero to 2 + zero do
    for j := 2 - (i + 4) to i do
    begin
      t := c[i, j];
      for k := i + 1 to 2 + zero do t := t + (a[i, k] * 0.3 - b[k, j] * 0.6);
      c[i, j] := c[i, j] * 0.3 - t * 0.6
    end;
  for i := -4 to 2 do writeln(c[i, -2]:8:3, c[i, 0]:8:3)
end.

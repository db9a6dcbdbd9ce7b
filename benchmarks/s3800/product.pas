program product(input, output);
{ A dense matrix product as a textbook writes it, and little else.  Input: n. }
const
  maxn = 1024;
type
  matrix = array [1..maxn, 1..maxn] of real;
var
  a, b, c: matrix;
  n, i, j, k: integer;
  sum: real;
begin
  read(n);
  for i := 1 to n do
    for j := 1 to n do
    begin
      a[i, j] := (3 * i + 5 * j) mod 17 / 16;
      b[i, j] := (7 * i + 2 * j) mod 19 / 16
    end;

  for i := 1 to n do
    for j := 1 to n do
    begin
      sum := 0;
      for k := 1 to n do
        sum := sum + a[i, k] * b[k, j];
      c[i, j] := sum
    end;

  sum := 0;
  for i := 1 to n do
    sum := sum + i * c[i, 7 * i mod n + 1];
  writeln(sum:20:8)
end.

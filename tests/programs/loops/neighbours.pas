program neighbours(input, output);
{ Stencils whose loads are neighbours in a row, at every length up to a few strips and from every
  alignment, and the ones in which a store comes between those loads. }
const
  size = 260;
var
  a, b: array [-20..size] of real;
  p, q: array [-20..size] of integer;
  grid, next: array [0..5, 0..61] of real;
  first, n, longest, sum: integer;

procedure digest;
var i, j: integer;
begin
  for i := -20 to size do
  begin
    sum := (sum * 31 + trunc(a[i] + 3 * b[i]) + p[i] + 5 * q[i]) mod 1000003;
    a[i] := (i * i + n) mod 97;
    p[i] := (i * 7 + n) mod 89;
    b[i] := 0;
    q[i] := 0
  end;
  for i := 0 to 5 do
    for j := 0 to 61 do
    begin
      sum := (sum * 7 + trunc(next[i, j])) mod 1000003;
      grid[i, j] := (i * 13 + j * j + n) mod 101;
      next[i, j] := 0
    end
end;

procedure smooth(first, last: integer);
var i: integer; total: real;
begin
  for i := first to last do { expect: vector }
    b[i] := a[i - 1] - 2 * a[i] + 5 * a[i + 1];
  digest;
  for i := first to last do { expect: vector }
    b[i] := a[i + 4] - 3 * a[i - 3];
  digest;
  for i := first to last do { expect: vector }
    b[i] := a[i + 2] - 3 * a[i + 9] + 7 * a[i + 10] + 2 * a[i - 5];
  digest;
  for i := first to last do { expect: vector }
    q[i] := p[i] - 3 * p[i + 15] + 2 * p[i - 1] + 7 * p[i - 15];
  digest;
  total := 0;
  for i := first to last do
    total := total + a[i] * a[i + 1];
  b[0] := total;
  digest
end;

procedure overwrite(first, last: integer);
var i: integer;
begin
  for i := first to last do { expect: vector }
    a[i] := a[i + 1] + 2 * a[i + 2];
  digest;
  for i := first to last do
    p[i + 17] := (p[i] + 3 * p[i + 1]) mod 1024;
  digest
end;

procedure relax(last: integer);
var i, j: integer;
begin
  for i := 1 to 4 do
    for j := 1 to last do
      next[i, j] := grid[i - 1, j - 1] + 2 * grid[i - 1, j + 1] + 3 * grid[i, j - 1]
                  + 5 * grid[i, j] + 7 * grid[i + 1, j] + 11 * grid[i + 1, j + 1];
  digest
end;

begin
  read(longest);
  sum := 0;
  n := 0;
  for first := -20 to size do
  begin
    a[first] := 0; b[first] := 0; p[first] := 0; q[first] := 0
  end;
  for first := 0 to 5 do
    for n := 0 to 61 do next[first, n] := 0;
  for n := 0 to longest do
  begin
    digest;
    first := n mod 9;
    smooth(first, first + n - 1);
    if n mod 4 = 0 then smooth(first, 200 + n);
    overwrite(first, first + n - 1);
    relax(n);
    if n mod 10 = 0 then writeln(n:3, sum:8)
  end
end.

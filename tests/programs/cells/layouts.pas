program layouts(output);
{ Every kind of distribution directive: a nine-point stencil on a grid of cells, a sweep that must
  go in order, and an elimination with pivoting on rows that are dealt out in turn. }
const
  n = 14;
type
  grid = array [0..15, 0..15] of real;
  matrix = array [1..n, 1..n] of real;
  vector = array [1..n] of real;
var
  {!vpc distribute(block, block)} u, v: grid;
  {!vpc distribute(*, block)} w: grid;
  {!vpc distribute(cyclic(2))} a: matrix;
  {!vpc align(a)} b: vector;
  {!vpc replicate} x: vector;
  i, j, step: integer;
  change, sum: real;

procedure blur(var old, next: grid; var change: real);
var i, j: integer;
begin
  change := 0;
  for i := 1 to n do
    for j := 1 to n do
    begin
      next[i, j] := (old[i - 1, j - 1] + old[i - 1, j + 1] + old[i + 1, j - 1] + old[i + 1, j + 1]
                     + old[i, j]) / 5;
      if abs(next[i, j] - old[i, j]) > change then change := abs(next[i, j] - old[i, j])
    end
end;

procedure solve;
var i, j, k, p: integer; best, t: real;
begin
  for k := 1 to n do
  begin
    best := -1;
    p := k;
    for i := k to n do
      if abs(a[i, k]) > best then begin best := abs(a[i, k]); p := i end;
    for j := 1 to n do begin t := a[k, j]; a[k, j] := a[p, j]; a[p, j] := t end;
    t := b[k]; b[k] := b[p]; b[p] := t;
    for i := k + 1 to n do
    begin
      t := a[i, k] / a[k, k];
      for j := k to n do a[i, j] := a[i, j] - t * a[k, j];
      b[i] := b[i] - t * b[k]
    end
  end;
  for i := n downto 1 do
  begin
    t := b[i];
    for j := i + 1 to n do t := t - a[i, j] * x[j];
    x[i] := t / a[i, i]
  end
end;

begin
  for i := 0 to 15 do
    for j := 0 to 15 do u[i, j] := (i * i + 3 * j) mod 7;
  v := u;
  for step := 1 to 3 do begin blur(u, v, change); blur(v, u, change) end;
  for i := 0 to 15 do
    for j := 0 to 15 do w[i, j] := u[j, i];
  for j := 1 to n do
    for i := 1 to n do w[i, j] := (w[i, j - 1] + w[i, j + 1] + w[i - 1, j]) / 3;
  writeln(change:12:8, u[7, 8]:12:8, w[n, n]:12:8);

  for i := 1 to n do
  begin
    b[i] := 0;
    for j := 1 to n do
    begin
      a[i, j] := (i * i * j + 5 * j * j + i) mod 17 + 20 * ord(j = n + 1 - i);
      b[i] := b[i] + a[i, j] * j
    end
  end;
  solve;
  sum := 0;
  for i := 1 to n do sum := sum + b[i] * x[i];
  for i := 1 to n do write(x[i]:5:1);
  writeln;
  writeln(sum:14:6)
end.

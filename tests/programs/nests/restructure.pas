{ One nest for each restructuring pass, at sizes that leave tiles and groups empty, partly filled
  and full. The last size is too large, so the guards fail and the program must stop. }
program restructure(input, output);
const size = 21;
type
  matrix = array [1..size, 1..size] of real;
  vector = array [0..size] of real;
var a, b, c: matrix; x, y: vector; n: integer;

procedure show;
var i, j: integer; h: real;
begin
  h := 0;
  for i := 1 to size do
  begin
    h := 0.99 * h + x[i] - y[i];
    for j := 1 to size do h := 0.999 * h + c[i, j]
  end;
  write(h)
end;

procedure prepare;
var i, j: integer;
begin
  for i := 1 to size do
  begin
    x[i] := 1 / i; y[i] := i mod 5 / 3;
    for j := 1 to size do
    begin a[i, j] := i * j mod 17 / 7; b[i, j] := (i + 2 * j) mod 13 / 9; c[i, j] := 0.1 end;
    a[i, i] := 50
  end
end;

procedure products(n: integer);
var i, j, k: integer; t: real;
begin
  for i := 1 to n do { expect: by tile } { expect: by unroll-jam }
    for j := 1 to n do
    begin
      t := 0;
      for k := 1 to n do t := t + a[i, k] * b[j, k]; { expect: runtime-error }
      c[i, j] := t / 3
    end;
  show;
  for k := 1 to n do { expect: by interchange }
    for i := 1 to n do
      for j := 1 to n do c[i, j] := c[i, j] - a[i, k] * b[k, j];
  show
end;

procedure triangles(n: integer);
var i, j, k: integer; t: real;
begin
  for j := 1 to n do { expect: by interchange }
  begin
    t := x[j];
    y[j] := 0;
    for i := n downto j + 1 do y[j] := y[j] + t * a[i, j]
  end;
  c := a;
  for k := 1 to n - 1 do { expect: by unroll-jam }
    for i := k + 1 to n do
    begin
      t := c[i, k] / c[k, k];
      for j := k to n do c[i, j] := c[i, j] - t * c[k, j];
      y[i] := y[i] - t * y[k]
    end;
  for i := n downto 1 do { expect: by unroll-jam }
  begin
    t := y[i];
    for j := n downto i + 1 do t := t - c[i, j] * x[j];
    x[i] := t / c[i, i]
  end;
  show
end;

procedure lines(n: integer);
var i: integer; s, t: real;
begin
  for i := 1 to n do { expect: by distribute }
  begin
    y[i] := x[i - 1] * a[1, i];
    x[i] := 0.5 * x[i - 1] + x[i]
  end;
  s := 0;
  for i := 1 to n do s := s + x[i]; { expect: by fuse }
  t := 0;
  for i := 1 to n do t := t + x[i] * y[i];
  for i := 1 to 3 do c[i, i] := s - i * t; { expect: by unroll }
  show
end;

begin
  x[0] := 1;
  repeat
    read(n);
    prepare;
    write(n:3);
    products(n);
    triangles(n);
    lines(n);
    writeln
  until n > size
end.

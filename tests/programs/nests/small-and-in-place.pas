{ Convolutions, loops of three or four iterations, and sums in the array that they read. }
program small(input, output);
const size = 40;
type point = array [1..3] of real;
var
  x, y: array [1..size] of real;
  z: array [-80..80] of real;
  p, q: array [1..size] of point;
  d: array [1..size, 1..size] of integer;
  n, i, j: integer;
  h: real;

procedure convolve(n: integer);
var i, j: integer;
begin
  for i := 1 to n do { expect: by unroll-jam }
    for j := 1 to n do z[i + j - 1] := z[i + j - 1] + x[i] * y[j];
  for i := n downto 1 do { expect: by unroll-jam }
    for j := 2 to n do z[i - j] := 0.5 * z[i - j] + x[i] * y[j]
end;

procedure attract(n: integer);
var i, j, k: integer; gap: point; distance: real;
begin
  for i := 1 to n do
    for j := 1 to n do
      if j <> i then
      begin
        distance := 0.01;
        for k := 1 to 3 do
        begin
          gap[k] := p[j, k] - p[i, k];
          distance := distance + sqr(gap[k])
        end;
        for k := 1 to 3 do q[i, k] := q[i, k] + gap[k] / distance
      end
end;

procedure corner(n: integer);
var i, j: integer;
begin
  for i := 1 to 4 do { expect: by unroll }
    for j := 1 to i do d[i, j] := d[j, i] + n
end;

procedure chain(n: integer);
var span, i, j, k, cost: integer;
begin
  for span := 2 to n do
    for i := 1 to n - span + 1 do
    begin
      j := i + span - 1;
      for k := i to j - 1 do { expect: vector static }
      begin
        cost := d[i, k] + d[k + 1, j] - k;
        if cost < d[i, j] then d[i, j] := cost
      end;
      for k := i to j do d[i, j] := (d[i, j] + d[i, k]) mod 1000
    end
end;

begin
  for i := -80 to 80 do z[i] := i;
  for i := 1 to size do
  begin
    x[i] := 1 / i; y[i] := i mod 7 / 3;
    for j := 1 to 3 do begin p[i, j] := i * j mod 11 / 7; q[i, j] := 0 end;
    for j := 1 to size do d[i, j] := i * j mod 97
  end;
  while not eof do
  begin
    readln(n);
    convolve(n); attract(n); corner(n); chain(n);
    h := 0;
    for i := -80 to 80 do h := 0.99 * h + z[i];
    write(h);
    for i := 1 to size do
    begin
      h := 0.99 * h + q[i, 1] + 2 * q[i, 2] + 3 * q[i, 3];
      for j := 1 to size do h := 0.999 * h + d[i, j]
    end;
    writeln(h)
  end
end.

program reductions(input, output);
{ Reductions: many values into one.
  Input: repeats, the loop to run (0 for all), n, m. }
const
  size = 2000;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b, c, w: vector;
  u, v: integers;
  alpha, total: real;
  n, m, count: integer;
  checksum: real;
  repeats, chosen, number, turn, seed, weight: integer;

function uniform: real;
begin
  seed := (seed * 1237 + 221591) mod 1048576;
  uniform := seed / 524289 - 1
end;

procedure absorb(x: real);
begin
  weight := weight mod 101 + 1;
  checksum := checksum + x * weight
end;

procedure prepare;
var i: integer;
begin
  for i := 0 to size do
  begin
    a[i] := uniform;
    b[i] := uniform;
    c[i] := uniform;
    w[i] := 1 + 0.5 * uniform;
    u[i] := trunc(500 * uniform);
    v[i] := trunc(500 * uniform)
  end;
  alpha := 0.3 + 0.01 * uniform;
  total := 0;
  count := 0
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i])
  end;
  absorb(total);
  absorb(count)
end;

{ Loop 1: a real sum, whose order must be kept. }
procedure dotProduct;
var i: integer; s: real;
begin
  s := 0;
  for i := 1 to n do
    s := s + a[i] * b[i];
  total := s
end;

{ Loop 2: an integer sum. }
procedure integerSum;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
    k := k + abs(u[i] - v[i]);
  count := k
end;

{ Loop 3: a count under a condition. }
procedure countInside;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
    if sqr(a[i]) + sqr(b[i]) < 1 then
      k := k + 1;
  count := k
end;

{ Loop 4: the greatest real. }
procedure maximumNorm;
var i: integer; best: real;
begin
  best := 0;
  for i := 1 to n do
    if abs(a[i] - b[i]) > best then
      best := abs(a[i] - b[i]);
  total := best
end;

{ Loop 5: the least and the greatest integer. }
procedure integerRange;
var i, lo, hi: integer;
begin
  lo := u[1];
  hi := u[1];
  for i := 2 to n do
  begin
    if u[i] < lo then
      lo := u[i];
    if u[i] > hi then
      hi := u[i]
  end;
  count := hi - lo
end;

{ Loop 6: a sum beside a store. }
procedure updateAndNorm;
var i: integer; s: real;
begin
  s := 0;
  for i := 1 to n do
  begin
    a[i] := (b[i] - alpha * c[i]) / w[i];
    s := s + sqr(a[i])
  end;
  total := s
end;

{ Loop 7: a real product. }
procedure product;
var i: integer; r: real;
begin
  r := 1;
  for i := 1 to n do
    r := r * (1 + 0.01 * a[i]);
  total := r
end;

{ Loop 8: a Boolean that any element may clear. }
procedure allWithin;
var i: integer; within: boolean;
begin
  within := true;
  for i := 1 to n do
    if abs(a[i] - b[i]) > 1.99 then
      within := false;
  count := ord(within)
end;

{ Loop 9: an integer sum over a nest. }
procedure matrixSum;
var i, j, k: integer;
begin
  k := 0;
  for i := 1 to m do
    for j := 1 to m do
      k := k + u[i] * v[i + j];
  count := k
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, m);
  for number := 1 to 9 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: dotProduct;
          2: integerSum;
          3: countInside;
          4: maximumNorm;
          5: integerRange;
          6: updateAndNorm;
          7: product;
          8: allWithin;
          9: matrixSum
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

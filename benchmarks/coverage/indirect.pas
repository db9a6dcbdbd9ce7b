program indirect(input, output);
{ Indirect addressing: subscripts that come from arrays.
  Input: repeats, the loop to run (0 for all), n, m. }
const
  size = 2000;
  order = 49;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b, c, w: vector;
  u, v, key, link, perm: integers;
  ma: array [0..order, 0..order] of real;
  alpha, total: real;
  n, m: integer;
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
var i, j: integer;
begin
  for i := 0 to size do
  begin
    a[i] := uniform;
    b[i] := uniform;
    c[i] := uniform;
    w[i] := 1 + 0.5 * uniform;
    u[i] := trunc(500 * uniform);
    v[i] := trunc(500 * uniform);
    key[i] := trunc(32 + 31 * uniform);
    link[i] := trunc(9000 + 9000 * uniform) mod n + 1;
    perm[i] := i * 769 mod n + 1
  end;
  for i := 0 to order do
    for j := 0 to order do
      ma[i, j] := uniform;
  alpha := 0.3 + 0.01 * uniform;
  total := 0
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(u[i])
  end;
  absorb(total)
end;

{ Loop 1: reads through a list. }
procedure gather;
var i: integer;
begin
  for i := 1 to n do
    a[i] := b[link[i]] * w[i] + c[i]
end;

{ Loop 2: writes through a permutation. }
procedure scatter;
var i: integer;
begin
  for i := 1 to n do
    a[perm[i]] := b[i] * w[i] + c[i]
end;

{ Loop 3: updates through a permutation. }
procedure sparseUpdate;
var i: integer;
begin
  for i := 1 to n do
    a[perm[i]] := a[perm[i]] + alpha * b[i]
end;

{ Loop 4: updates through a list with repeats. }
procedure histogram;
var i: integer;
begin
  for i := 1 to n do
    u[key[i]] := u[key[i]] + 1
end;

{ Loop 5: a real sum through a list. }
procedure sparseDot;
var i: integer; s: real;
begin
  s := 0;
  for i := 1 to n do
    s := s + a[i] * b[link[i]];
  total := s
end;

{ Loop 6: a subscript computed from a real. }
procedure interpolate;
var i, k: integer; x: real;
begin
  for i := 1 to n do
  begin
    x := 100 * w[i];
    k := trunc(x);
    a[i] := b[k] + (x - k) * (b[k + 1] - b[k])
  end
end;

{ Loop 7: a list of places in a list. }
procedure twoLevels;
var i: integer;
begin
  for i := 1 to n do
    u[i] := v[link[perm[i]]] + key[i]
end;

{ Loop 8: the subscript is an element, but the loop does not change it. }
procedure rowOffset;
var i, j: integer;
begin
  for i := 1 to m do
    for j := 1 to m do
      a[key[i] + j] := a[key[i] + j] + ma[i, j]
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, m);
  for number := 1 to 8 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: gather;
          2: scatter;
          3: sparseUpdate;
          4: histogram;
          5: sparseDot;
          6: interpolate;
          7: twoLevels;
          8: rowOffset
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

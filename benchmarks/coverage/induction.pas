program induction(input, output);
{ Induction variables: counters beside the loop's index.
  Input: repeats, the loop to run (0 for all), n, m. }
const
  size = 2000;
  order = 49;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b, c, d: vector;
  u, v: integers;
  ma: array [0..order, 0..order] of real;
  alpha: real;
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
    d[i] := uniform;
    u[i] := trunc(500 * uniform);
    v[i] := trunc(500 * uniform)
  end;
  for i := 0 to order do
    for j := 0 to order do
      ma[i, j] := uniform;
  alpha := 0.3 + 0.01 * uniform
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(0.001 * u[i])
  end
end;

{ Loop 1: a counter that steps by two. }
procedure secondCounter;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n div 2 do
  begin
    k := k + 2;
    a[i] := b[k] - b[k - 1]
  end
end;

{ Loop 2: a counter that runs against the index. }
procedure countDown;
var i, k: integer;
begin
  k := n;
  for i := 1 to n do
  begin
    a[i] := b[i] * c[k];
    k := k - 1
  end
end;

{ Loop 3: a counter that runs on through a triangular nest. }
procedure packTriangle;
var i, j, k: integer;
begin
  k := 0;
  for i := 1 to m do
    for j := 1 to i do
    begin
      k := k + 1;
      a[k] := alpha * ma[i, j]
    end
end;

{ Loop 4: a counter that steps in each arm of a condition. }
procedure bothArms;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
    if b[i] > 0 then
    begin
      k := k + 1;
      a[k] := b[i] * c[i]
    end
    else
    begin
      k := k + 1;
      a[k] := d[i] - b[i]
    end
end;

{ Loop 5: a real made from the index. }
procedure abscissa;
var i: integer; x: real;
begin
  for i := 1 to n do
  begin
    x := (i - 0.5) / n;
    a[i] := 4 / (1 + x * x)
  end
end;

{ Loop 6: a real that steps by addition. }
procedure runningAbscissa;
var i: integer; x: real;
begin
  x := 0;
  for i := 1 to n do
  begin
    a[i] := b[i] / (1 + x * x);
    x := x + alpha
  end
end;

{ Loop 7: a counter whose step is a counter. }
procedure squares;
var i, k, l: integer;
begin
  k := 0;
  l := 1;
  for i := 1 to n do
  begin
    k := k + l;
    l := l + 2;
    u[i] := k - v[i]
  end
end;

{ Loop 8: a while loop that only counts. }
procedure countingWhile;
var i: integer;
begin
  i := 1;
  while i <= n do
  begin
    a[i] := b[i] * c[i] + d[i];
    i := i + 1
  end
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
          1: secondCounter;
          2: countDown;
          3: packTriangle;
          4: bothArms;
          5: abscissa;
          6: runningAbscissa;
          7: squares;
          8: countingWhile
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

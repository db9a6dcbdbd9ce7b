program rerolling(input, output);
{ Rerolling: loops that their authors unrolled.
  Input: repeats, the loop to run (0 for all), n. }
const
  size = 2000;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b, c: vector;
  u: integers;
  alpha, total: real;
  n, count: integer;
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
    u[i] := trunc(500 * uniform)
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

{ Loop 1: four elements a turn, in a while loop. }
procedure unrolledUpdate;
var i: integer;
begin
  i := 1;
  while i + 3 <= n do
  begin
    a[i] := a[i] + alpha * b[i];
    a[i + 1] := a[i + 1] + alpha * b[i + 1];
    a[i + 2] := a[i + 2] + alpha * b[i + 2];
    a[i + 3] := a[i + 3] + alpha * b[i + 3];
    i := i + 4
  end
end;

{ Loop 2: three elements a turn, in a for loop. }
procedure unrolledProduct;
var i: integer;
begin
  for i := 1 to n div 3 do
  begin
    a[3 * i - 2] := b[3 * i - 2] * c[3 * i - 2];
    a[3 * i - 1] := b[3 * i - 1] * c[3 * i - 1];
    a[3 * i] := b[3 * i] * c[3 * i]
  end
end;

{ Loop 3: an integer sum, four terms a turn. }
procedure unrolledSum;
var i, k: integer;
begin
  k := 0;
  for i := 0 to n div 4 - 1 do
    k := k + u[4 * i + 1] + u[4 * i + 2] + u[4 * i + 3] + u[4 * i + 4];
  count := k
end;

{ Loop 4: a real sum in two halves. }
procedure twoAccumulators;
var i: integer; x, y: real;
begin
  x := 0;
  y := 0;
  for i := 1 to n div 2 do
  begin
    x := x + a[2 * i - 1] * b[2 * i - 1];
    y := y + a[2 * i] * b[2 * i]
  end;
  total := x + y
end;

{ Loop 5: real and imaginary parts side by side. }
procedure interleavedComplex;
var i: integer;
begin
  for i := 1 to n div 2 do
  begin
    a[2 * i - 1] := b[2 * i - 1] * c[2 * i - 1] - b[2 * i] * c[2 * i];
    a[2 * i] := b[2 * i - 1] * c[2 * i] + b[2 * i] * c[2 * i - 1]
  end
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n);
  for number := 1 to 5 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: unrolledUpdate;
          2: unrolledProduct;
          3: unrolledSum;
          4: twoAccumulators;
          5: interleavedComplex
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

program recurrences(input, output);
{ Recurrences: each iteration needs the result of the one before.
  Input: repeats, the loop to run (0 for all), n, stride. }
const
  size = 2000;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b, c, d, w: vector;
  u, v: integers;
  alpha: real;
  n, stride: integer;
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
    d[i] := uniform;
    w[i] := 1 + 0.5 * uniform;
    u[i] := trunc(500 * uniform);
    v[i] := trunc(500 * uniform)
  end;
  alpha := 0.3 + 0.01 * uniform
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(c[i]);
    absorb(u[i])
  end
end;

{ Loop 1: an integer running sum. }
procedure prefixSum;
var i: integer;
begin
  for i := 1 to n do
    u[i] := u[i - 1] + v[i]
end;

{ Loop 2: first order, on reals. }
procedure smoothing;
var i: integer;
begin
  for i := 1 to n do
    a[i] := a[i - 1] + alpha * (b[i] - a[i - 1])
end;

{ Loop 3: second order. }
procedure threeTerm;
var i: integer;
begin
  for i := 2 to n do
    a[i] := 0.9 * a[i - 1] - 0.4 * a[i - 2] + b[i]
end;

{ Loop 4: the forward sweep of a tridiagonal solver. }
procedure tridiagonal;
var i: integer; f: real;
begin
  for i := 2 to n do
  begin
    f := 1 / (4 + w[i] - b[i] * c[i - 1]);
    c[i] := d[i] * f;
    a[i] := (w[i] - b[i] * a[i - 1]) * f
  end
end;

{ Loop 5: the greatest integer so far, stored. }
procedure runningMaximum;
var i, hi: integer;
begin
  hi := v[1];
  for i := 1 to n do
  begin
    if v[i] > hi then
      hi := v[i];
    u[i] := hi
  end
end;

{ Loop 6: a short recurrence for each of many points. }
procedure horner;
var i, j: integer; s: real;
begin
  for i := 1 to n do
  begin
    s := c[stride + 4];
    for j := stride + 3 downto 0 do
      s := s * b[i] + c[j];
    a[i] := s
  end
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, stride);
  for number := 1 to 6 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: prefixSum;
          2: smoothing;
          3: threeTerm;
          4: tridiagonal;
          5: runningMaximum;
          6: horner
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

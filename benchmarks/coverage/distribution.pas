program distribution(input, output);
{ Distribution: a recurrence shares its loop with independent work.
  Input: repeats, the loop to run (0 for all), n, m. }
const
  size = 2000;
  order = 49;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b, c, d, w: vector;
  u, v: integers;
  ma: array [0..order, 0..order] of real;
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
    w[i] := 1 + 0.5 * uniform;
    u[i] := trunc(500 * uniform);
    v[i] := trunc(500 * uniform)
  end;
  for i := 0 to order do
    for j := 0 to order do
      ma[i, j] := uniform
end;

procedure summarize;
var i, j: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(c[i]);
    absorb(u[i])
  end;
  for i := 0 to order do
    for j := 0 to order do
      absorb(ma[i, j])
end;

{ Loop 1: a running sum of a costly term. }
procedure integrate;
var i: integer;
begin
  for i := 2 to n do
  begin
    b[i] := sqrt(sqr(c[i]) + sqr(d[i])) / w[i];
    a[i] := a[i - 1] + b[i]
  end
end;

{ Loop 2: the independent work uses the recurrence's result. }
procedure afterRecurrence;
var i: integer;
begin
  for i := 2 to n do
  begin
    a[i] := 0.5 * a[i - 1] + b[i];
    c[i] := a[i] / w[i] + d[i]
  end
end;

{ Loop 3: the two statements share nothing. }
procedure unrelated;
var i: integer;
begin
  for i := 1 to n do
  begin
    u[i] := (u[i - 1] + v[i]) div 2;
    a[i] := b[i] * c[i] + d[i] * w[i]
  end
end;

{ Loop 4: a random number generator beside arithmetic. }
procedure withRandom;
var i, k: integer;
begin
  k := 17;
  for i := 1 to n do
  begin
    k := (k * 421 + 1663) mod 7875;
    a[i] := b[i] + (k / 7875.0 - 0.5) * sqrt(w[i])
  end
end;

{ Loop 5: a statement beside an inner recurrence. }
procedure imperfect;
var i, j: integer;
begin
  for i := 1 to m do
  begin
    a[i] := b[i] * c[i];
    for j := 2 to m do
      ma[j, i] := 0.5 * ma[j - 1, i] + a[i]
  end
end;

{ Loop 6: a required function beside arithmetic. }
procedure withLibrary;
var i: integer;
begin
  for i := 1 to n do
  begin
    a[i] := exp(-sqr(b[i]));
    c[i] := (b[i] + d[i]) / w[i]
  end
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, m);
  for number := 1 to 6 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: integrate;
          2: afterRecurrence;
          3: unrelated;
          4: withRandom;
          5: imperfect;
          6: withLibrary
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

program splitting(input, output);
{ Node splitting: a cycle that an early copy of one value breaks.
  Input: repeats, the loop to run (0 for all), n. }
const
  size = 2000;
type
  vector = array [0..size] of real;
var
  a, b, c, d, w: vector;
  alpha: real;
  n: integer;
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
    w[i] := 1 + 0.5 * uniform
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
    absorb(d[i])
  end
end;

{ Loop 1: the second statement wants the new element and the old next one. }
procedure readAhead;
var i: integer;
begin
  for i := 1 to n - 1 do
  begin
    a[i] := b[i] * w[i];
    c[i] := a[i + 1] - a[i]
  end
end;

{ Loop 2: each array takes the other's next element. }
procedure crossFeed;
var i: integer;
begin
  for i := 1 to n - 1 do
  begin
    a[i] := 0.5 * b[i + 1] + c[i];
    b[i] := 0.25 * (a[i + 1] + a[i]) + d[i]
  end
end;

{ Loop 3: a prediction that the next iteration corrects. }
procedure predictor;
var i: integer;
begin
  for i := 1 to n - 1 do
  begin
    a[i] := b[i] + alpha * c[i];
    a[i + 1] := a[i] * w[i];
    d[i] := a[i + 1] - c[i]
  end
end;

{ Loop 4: each iteration updates both ends of an interval. }
procedure fluxes;
var i: integer; f: real;
begin
  for i := 1 to n - 1 do
  begin
    f := w[i] * (b[i + 1] - b[i]);
    a[i] := a[i] + f;
    a[i + 1] := a[i + 1] - f
  end
end;

{ Loop 5: the cycle runs through a temporary. }
procedure staggered;
var i: integer; x: real;
begin
  for i := 1 to n - 2 do
  begin
    x := b[i] * c[i];
    a[i] := x + d[i];
    d[i] := 0.25 * (a[i] + a[i + 2]) - x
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
          1: readAhead;
          2: crossFeed;
          3: predictor;
          4: fluxes;
          5: staggered
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

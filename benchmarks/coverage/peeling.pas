program peeling(input, output);
{ Peeling: the first or last iterations differ from the rest.
  Input: repeats, the loop to run (0 for all), n. }
const
  size = 2000;
type
  vector = array [0..size] of real;
var
  a, b, c, d: vector;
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
    d[i] := uniform
  end;
  alpha := 0.3 + 0.01 * uniform
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i])
  end
end;

{ Loop 1: the first iteration writes what all of them read. }
procedure firstElement;
var i: integer;
begin
  for i := 1 to n do
    a[i] := 0.5 * a[1] + b[i]
end;

{ Loop 2: an index that wraps around. }
procedure ring;
var i, last: integer;
begin
  last := n;
  for i := 1 to n do
  begin
    a[i] := b[i] - b[last];
    last := i
  end
end;

{ Loop 3: the same by a remainder. }
procedure ringByMod;
var i: integer;
begin
  for i := 1 to n do
    a[i] := b[i mod n + 1] - b[i]
end;

{ Loop 4: tests for both ends. }
procedure boundaries;
var i: integer;
begin
  for i := 1 to n do
    if i = 1 then
      a[i] := b[2] - b[1]
    else if i = n then
      a[i] := b[n] - b[n - 1]
    else
      a[i] := 0.5 * (b[i + 1] - b[i - 1])
end;

{ Loop 5: a flag that only the first iteration sees. }
procedure firstTime;
var i: integer; first: boolean;
begin
  first := true;
  for i := 1 to n do
  begin
    if first then
      a[i] := b[i]
    else
      a[i] := b[i] - alpha * b[i - 1];
    first := false
  end
end;

{ Loop 6: a test on the index splits the range. }
procedure twoRegions;
var i, mid: integer;
begin
  mid := n div 3;
  for i := 1 to n do
    if i <= mid then
      a[i] := b[i] * c[i]
    else
      a[i] := b[i] + d[i]
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n);
  for number := 1 to 6 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: firstElement;
          2: ring;
          3: ringByMod;
          4: boundaries;
          5: firstTime;
          6: twoRegions
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

program thresholds(input, output);
{ Thresholds: dependences that hold only beyond some distance or point.
  Input: repeats, the loop to run (0 for all), n. }
const
  size = 2000;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b, w: vector;
  key: integers;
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
    w[i] := 1 + 0.5 * uniform;
    key[i] := trunc(32 + 31 * uniform)
  end
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(key[i])
  end
end;

{ Loop 1: a distance of four. }
procedure lagFour;
var i: integer;
begin
  for i := 5 to n do
    a[i] := 0.5 * a[i - 4] + b[i]
end;

{ Loop 2: a distance of twelve. }
procedure seasonal;
var i: integer;
begin
  for i := 13 to n do
    a[i] := 0.7 * a[i - 12] + 0.3 * b[i]
end;

{ Loop 3: two distances, on integers. }
procedure laggedGenerator;
var i: integer;
begin
  for i := 56 to n do
    key[i] := (key[i - 24] + key[i - 55]) mod 4096
end;

{ Loop 4: the references cross in the middle. }
procedure reflect;
var i: integer;
begin
  for i := 1 to n do
    a[i] := 0.5 * a[n + 1 - i] + b[i]
end;

{ Loop 5: the loop stops where they would cross. }
procedure reverse;
var i: integer; x: real;
begin
  for i := 1 to n div 2 do
  begin
    x := a[i];
    a[i] := a[n + 1 - i];
    a[n + 1 - i] := x
  end
end;

{ Loop 6: one iteration writes what all of them read. }
procedure middleElement;
var i, mid: integer;
begin
  mid := n div 2;
  for i := 1 to n do
    a[i] := b[i] - 0.5 * a[mid]
end;

{ Loop 7: the distance exceeds the trip count. }
procedure beyondReach;
var i: integer;
begin
  for i := 1 to 600 do
    a[i + 700] := a[i] * w[i]
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n);
  for number := 1 to 7 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: lagFour;
          2: seasonal;
          3: laggedGenerator;
          4: reflect;
          5: reverse;
          6: middleElement;
          7: beyondReach
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

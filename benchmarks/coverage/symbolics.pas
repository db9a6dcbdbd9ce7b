program symbolics(input, output);
{ Symbolics: offsets, strides and bounds that are known only at run time.
  Input: repeats, the loop to run (0 for all), n, m, shift, stride. }
const
  size = 2000;
  order = 49;
type
  vector = array [0..size] of real;
var
  a, b: vector;
  ma: array [0..order, 0..order] of real;
  alpha: real;
  n, m, shift, stride: integer;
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
    b[i] := uniform
  end;
  for i := 0 to order do
    for j := 0 to order do
      ma[i, j] := uniform;
  alpha := 0.3 + 0.01 * uniform
end;

procedure summarize;
var i, j: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i])
  end;
  for i := 0 to order do
    for j := 0 to order do
      absorb(ma[i, j])
end;

{ Loop 1: reads ahead, by a distance of unknown sign. }
procedure unknownOffset;
var i: integer;
begin
  for i := 10 to n - 10 do
    a[i] := 0.5 * a[i + shift] + b[i]
end;

{ Loop 2: reads behind, by an unknown distance. }
procedure unknownLag;
var i: integer;
begin
  for i := shift + 1 to n do
    a[i] := 0.5 * a[i - shift] + b[i]
end;

{ Loop 3: a stride as in the BLAS. }
procedure unknownStride;
var i, k: integer;
begin
  k := 1;
  for i := 1 to n div stride do
  begin
    a[k] := a[k] + alpha * b[i];
    k := k + stride
  end
end;

{ Loop 4: one half of an array from the other. }
procedure halves;
var i, half: integer;
begin
  half := n div 2;
  for i := 1 to half do
    a[i + half] := a[i] * b[i]
end;

{ Loop 5: a matrix of unknown width in a vector. }
procedure flatMatrix;
var i, j: integer;
begin
  for i := 1 to n div m - 1 do
    for j := 1 to m do
      a[i * m + j] := 0.5 * a[(i - 1) * m + j] + b[j]
end;

{ Loop 6: two rows that may be the same. }
procedure twoRows;
var j: integer;
begin
  for j := 1 to m do
    ma[shift, j] := ma[shift, j] + alpha * ma[stride, j]
end;

{ Loop 7: one stage of a fast transform. }
procedure butterfly;
var j, k, half: integer; x, y: real;
begin
  half := 8 * shift;
  for k := 0 to n div (2 * half) - 1 do
    for j := 2 * half * k + 1 to 2 * half * k + half do
    begin
      x := a[j];
      y := a[j + half];
      a[j] := 0.6 * x + 0.8 * y;
      a[j + half] := 0.8 * x - 0.6 * y
    end
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, m, shift, stride);
  for number := 1 to 7 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: unknownOffset;
          2: unknownLag;
          3: unknownStride;
          4: halves;
          5: flatMatrix;
          6: twoRows;
          7: butterfly
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

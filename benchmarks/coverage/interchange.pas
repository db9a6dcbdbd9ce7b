program interchange(input, output);
{ Interchange: the inner loop of a nest is the wrong one.
  Input: repeats, the loop to run (0 for all), m. }
const
  size = 2000;
  order = 49;
type
  vector = array [0..size] of real;
var
  a, b: vector;
  ma, mb, mc: array [0..order, 0..order] of real;
  alpha: real;
  m: integer;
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
    begin
      ma[i, j] := uniform;
      mb[i, j] := uniform;
      mc[i, j] := uniform
    end;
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

{ Loop 1: no dependence, but a long stride. }
procedure byColumns;
var i, j: integer;
begin
  for j := 1 to m do
    for i := 1 to m do
      ma[i, j] := mb[i, j] + alpha * mc[i, j]
end;

{ Loop 2: a recurrence down each column. }
procedure downColumns;
var i, j: integer;
begin
  for j := 1 to m do
    for i := 2 to m do
      ma[i, j] := ma[i - 1, j] * mb[i, j] + mc[i, j]
end;

{ Loop 3: a recurrence along each row. }
procedure alongRows;
var i, j: integer;
begin
  for i := 1 to m do
    for j := 2 to m do
      ma[i, j] := ma[i, j - 1] * mb[i, j] + mc[i, j]
end;

{ Loop 4: a sum down each column. }
procedure columnSums;
var i, j: integer; s: real;
begin
  for j := 1 to m do
  begin
    s := 0;
    for i := 1 to m do
      s := s + b[i] * ma[i, j];
    a[j] := s
  end
end;

{ Loop 5: the textbook order. }
procedure matrixProduct;
var i, j, k: integer; s: real;
begin
  for i := 1 to m do
    for j := 1 to m do
    begin
      s := 0;
      for k := 1 to m do
        s := s + mb[i, k] * mc[k, j];
      ma[i, j] := s
    end
end;

{ Loop 6: a recurrence down the columns of a triangle. }
procedure triangular;
var i, j: integer;
begin
  for j := 1 to m - 1 do
    for i := j + 1 to m do
      ma[i, j] := 0.5 * ma[i - 1, j] + mb[i, j]
end;

{ Loop 7: both loops carry a dependence. }
procedure wavefront;
var i, j: integer;
begin
  for i := 2 to m do
    for j := 2 to m do
      ma[i, j] := 0.4 * (ma[i - 1, j] + ma[i, j - 1]) + mb[i, j]
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, m);
  for number := 1 to 7 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: byColumns;
          2: downColumns;
          3: alongRows;
          4: columnSums;
          5: matrixProduct;
          6: triangular;
          7: wavefront
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

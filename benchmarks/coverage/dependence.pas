program dependence(input, output);
{ Linear dependence: subscripts that are linear in the indices.
  Input: repeats, the loop to run (0 for all), n, m, shift. }
const
  size = 2000;
  order = 49;
type
  vector = array [0..size] of real;
var
  a, b, c: vector;
  ma: array [0..order, 0..order] of real;
  alpha: real;
  n, m, shift: integer;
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
    c[i] := uniform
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

{ Loop 1: no dependence at all. }
procedure triad;
var i: integer;
begin
  for i := 1 to n do
    a[i] := b[i] + alpha * c[i]
end;

{ Loop 2: each element is read before the next iteration writes it. }
procedure upwind;
var i: integer;
begin
  for i := 1 to n - 1 do
    a[i] := a[i] + 0.4 * (a[i + 1] - a[i]) + b[i]
end;

{ Loop 3: the same, walking down. }
procedure downwind;
var i: integer;
begin
  for i := n downto 2 do
    a[i] := a[i] - 0.4 * (a[i] - a[i - 1]) + b[i]
end;

{ Loop 4: even elements from their odd neighbours. }
procedure redBlack;
var i: integer;
begin
  for i := 1 to (n - 1) div 2 do
    a[2 * i] := 0.5 * (a[2 * i - 1] + a[2 * i + 1] - b[2 * i])
end;

{ Loop 5: in place, from elements twice as far along. }
procedure coarsen;
var i: integer;
begin
  for i := 1 to (n - 1) div 2 do
    a[i] := 0.25 * (a[2 * i] + a[2 * i + 1]) + b[i]
end;

{ Loop 6: the lower triangle from the upper. }
procedure symmetrize;
var i, j: integer;
begin
  for i := 2 to m do
    for j := 1 to i - 1 do
      ma[i, j] := 0.5 * (ma[i, j] + ma[j, i])
end;

{ Loop 7: each row less a multiple of the pivot row, in one matrix. }
procedure eliminate;
var i, j: integer;
begin
  for i := shift + 1 to m do
    for j := shift + 1 to m do
      ma[i, j] := ma[i, j] - ma[i, shift] * ma[shift, j]
end;

{ Loop 8: by columns, with the known element beyond the range. }
procedure backSubstitute;
var i, j: integer;
begin
  for j := m downto 2 do
    for i := 1 to j - 1 do
      a[i] := b[i] + 0.1 * (a[i] - ma[j, i] * a[j])
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, m, shift);
  for number := 1 to 8 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: triad;
          2: upwind;
          3: downwind;
          4: redBlack;
          5: coarsen;
          6: symmetrize;
          7: eliminate;
          8: backSubstitute
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

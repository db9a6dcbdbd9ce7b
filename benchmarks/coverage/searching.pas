program searching(input, output);
{ Searching: the place of an element, with or without an early exit.
  Input: repeats, the loop to run (0 for all), n, m. }
const
  size = 2000;
  order = 49;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
var
  a, b: vector;
  u: integers;
  ma: array [0..order, 0..order] of real;
  n, m, count: integer;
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
    u[i] := trunc(500 * uniform)
  end;
  for i := 0 to order do
    for j := 0 to order do
      ma[i, j] := uniform;
  count := 0
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(u[i])
  end;
  absorb(count)
end;

{ Loop 1: the place of the greatest magnitude. }
procedure pivot;
var i, at: integer; best: real;
begin
  at := 1;
  best := abs(a[1]);
  for i := 2 to n do
    if abs(a[i]) > best then
    begin
      best := abs(a[i]);
      at := i
    end;
  count := at
end;

{ Loop 2: the place of the least, compared through that place. }
procedure selection;
var i, at: integer;
begin
  at := 1;
  for i := 2 to n do
    if u[i] < u[at] then
      at := i;
  count := at
end;

{ Loop 3: the last place where a condition holds. }
procedure lastMatch;
var i, at: integer;
begin
  at := 0;
  for i := 1 to n do
    if u[i] > 450 then
      at := i;
  count := at
end;

{ Loop 4: the first, by a jump out of the loop. }
procedure firstMatch;
label 1;
var i, at: integer;
begin
  at := 0;
  for i := 1 to n do
    if a[i] + b[i] > 1.95 then
    begin
      at := i;
      goto 1
    end;
1:
  count := at
end;

{ Loop 5: a scan that a sentinel stops. }
procedure sentinel;
var i: integer;
begin
  u[n] := 777;
  i := 1;
  while u[i] <> 777 do
    i := i + 1;
  count := i
end;

{ Loop 6: the row and column of the greatest element. }
procedure matrixMaximum;
var i, j, k, l: integer; best: real;
begin
  best := ma[1, 1];
  k := 1;
  l := 1;
  for i := 1 to m do
    for j := 1 to m do
      if ma[i, j] > best then
      begin
        best := ma[i, j];
        k := i;
        l := j
      end;
  count := k * 100 + l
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
          1: pivot;
          2: selection;
          3: lastMatch;
          4: firstMatch;
          5: sentinel;
          6: matrixMaximum
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

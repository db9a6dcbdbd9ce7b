program packing(input, output);
{ Packing: a counter that steps only where a condition holds.
  Input: repeats, the loop to run (0 for all), n. }
const
  size = 2000;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
  flags = array [0..size] of boolean;
  characters = packed array [0..size] of char;
var
  a, b: vector;
  u, v, key: integers;
  active: flags;
  line, edited: characters;
  alpha: real;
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
    u[i] := trunc(500 * uniform);
    v[i] := trunc(500 * uniform);
    key[i] := trunc(32 + 31 * uniform);
    active[i] := uniform > 0;
    line[i] := chr(trunc(78 + 46 * uniform));
    edited[i] := ' '
  end;
  alpha := 0.3 + 0.01 * uniform;
  count := 0
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(u[i]);
    absorb(key[i]);
    absorb(ord(edited[i]))
  end;
  absorb(count)
end;

{ Loop 1: compress. }
procedure keepPositive;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
    if b[i] > 0 then
    begin
      k := k + 1;
      a[k] := b[i]
    end;
  count := k
end;

{ Loop 2: expand. }
procedure spread;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
    if active[i] then
    begin
      k := k + 1;
      a[i] := b[k]
    end
end;

{ Loop 3: the indices that pass a test. }
procedure neighbourList;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
    if sqr(a[i] - alpha) + sqr(b[i]) < 0.25 then
    begin
      k := k + 1;
      u[k] := i
    end;
  count := k
end;

{ Loop 4: two counters. }
procedure partition;
var i, k, l: integer;
begin
  k := 0;
  l := 0;
  for i := 1 to n do
    if v[i] < 0 then
    begin
      k := k + 1;
      u[k] := v[i]
    end
    else
    begin
      l := l + 1;
      key[l] := v[i]
    end;
  count := k
end;

{ Loop 5: compress characters. }
procedure dropBlanks;
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
    if line[i] <> ' ' then
    begin
      k := k + 1;
      edited[k] := line[i]
    end;
  count := k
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
          1: keepPositive;
          2: spread;
          3: neighbourList;
          4: partition;
          5: dropBlanks
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

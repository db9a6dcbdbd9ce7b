program control(input, output);
{ Control flow: conditions and jumps in the body.
  Input: repeats, the loop to run (0 for all), n, shift. }
const
  size = 2000;
type
  vector = array [0..size] of real;
  integers = array [0..size] of integer;
  flags = array [0..size] of boolean;
  characters = packed array [0..size] of char;
var
  a, b, c, d, w: vector;
  u, key: integers;
  active: flags;
  line, edited: characters;
  alpha: real;
  n, shift: integer;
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
    key[i] := trunc(32 + 31 * uniform);
    active[i] := uniform > 0;
    line[i] := chr(trunc(78 + 46 * uniform));
    edited[i] := ' '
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
    absorb(d[i]);
    absorb(u[i]);
    absorb(ord(edited[i]))
  end
end;

{ Loop 1: an assignment under a condition. }
procedure guardedStore;
var i: integer;
begin
  for i := 1 to n do
    if b[i] > 0 then
      a[i] := b[i] * c[i]
end;

{ Loop 2: the condition guards a division. }
procedure safeQuotient;
var i: integer;
begin
  for i := 1 to n do
    if abs(c[i]) > 0.1 then
      a[i] := b[i] / c[i]
    else
      a[i] := 0
end;

{ Loop 3: three arms. }
procedure limiter;
var i: integer;
begin
  for i := 1 to n do
    if b[i] * c[i] <= 0 then
      a[i] := 0
    else if abs(b[i]) < abs(c[i]) then
      a[i] := b[i]
    else
      a[i] := c[i]
end;

{ Loop 4: nested conditions, a root and several results. }
procedure quadratic;
var i: integer; r, x: real;
begin
  for i := 1 to n do
  begin
    x := sqr(b[i]) - c[i];
    if x >= 0 then
    begin
      r := sqrt(x);
      if b[i] > 0 then
        r := -r;
      a[i] := r - b[i];
      u[i] := 2
    end
    else
      u[i] := 0
  end
end;

{ Loop 5: a case statement. }
procedure materials;
var i: integer;
begin
  for i := 1 to n do
    case key[i] mod 4 of
      0: a[i] := b[i];
      1: a[i] := b[i] * c[i];
      2: a[i] := b[i] + d[i];
      3: a[i] := 0
    end
end;

{ Loop 6: a jump to the end of the body. }
procedure skipAhead;
label 1;
var i: integer;
begin
  for i := 1 to n do
  begin
    a[i] := b[i] + c[i];
    if a[i] < 0 then
      goto 1;
    d[i] := a[i] * w[i];
1:
  end
end;

{ Loop 7: a condition that the loop does not change. }
procedure invariantTest;
var i: integer;
begin
  for i := 1 to n do
    if shift > 2 then
      a[i] := b[i] + alpha * c[i]
    else
      a[i] := b[i] - d[i]
end;

{ Loop 8: characters under a compound condition. }
procedure upperCase;
var i: integer;
begin
  for i := 1 to n do
    if (line[i] >= 'a') and (line[i] <= 'z') then
      edited[i] := chr(ord(line[i]) - 32)
    else
      edited[i] := line[i]
end;

{ Loop 9: a Boolean array as the mask. }
procedure masked;
var i: integer;
begin
  for i := 1 to n do
    if active[i] then
      a[i] := a[i] + alpha * b[i]
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, shift);
  for number := 1 to 9 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: guardedStore;
          2: safeQuotient;
          3: limiter;
          4: quadratic;
          5: materials;
          6: skipAhead;
          7: invariantTest;
          8: upperCase;
          9: masked
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

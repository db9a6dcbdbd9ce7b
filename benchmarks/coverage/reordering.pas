program reordering(input, output);
{ Statement reordering: a later statement feeds an earlier one.
  Input: repeats, the loop to run (0 for all), n. }
const
  size = 2000;
type
  vector = array [0..size] of real;
var
  a, b, c, d, w: vector;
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
  end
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

{ Loop 1: the first statement reads what the second wrote an iteration ago. }
procedure leapfrog;
var i: integer;
begin
  for i := 2 to n do
  begin
    a[i] := b[i - 1] + c[i];
    b[i] := c[i] * d[i]
  end
end;

{ Loop 2: the second statement reads what the first is about to overwrite. }
procedure oldNeighbour;
var i: integer;
begin
  for i := 1 to n - 1 do
  begin
    a[i] := b[i] * c[i];
    d[i] := a[i + 1] - b[i]
  end
end;

{ Loop 3: two statements write the same elements. }
procedure lastWriter;
var i: integer;
begin
  for i := 1 to n - 1 do
  begin
    a[i] := b[i] + c[i];
    a[i + 1] := b[i] * d[i]
  end
end;

{ Loop 4: three stages, written last to first. }
procedure pipeline;
var i: integer;
begin
  for i := 2 to n do
  begin
    a[i] := b[i - 1] * w[i];
    b[i] := c[i - 1] + w[i];
    c[i] := d[i] * d[i]
  end
end;

{ Loop 5: the statement that feeds is under a condition. }
procedure conditionalFeed;
var i: integer;
begin
  for i := 2 to n do
  begin
    a[i] := b[i - 1] * w[i];
    if c[i] > 0 then
      b[i] := c[i] + d[i]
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
          1: leapfrog;
          2: oldNeighbour;
          3: lastWriter;
          4: pipeline;
          5: conditionalFeed
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

program expansion(input, output);
{ Expansion: scalars and work arrays that each iteration reuses.
  Input: repeats, the loop to run (0 for all), n. }
const
  size = 2000;
type
  vector = array [0..size] of real;
var
  a, b, c, d, w: vector;
  work: array [0..3] of real;
  total: real;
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
  total := 0
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(d[i])
  end;
  absorb(total)
end;

{ Loop 1: two temporaries. }
procedure complexProduct;
var i: integer; x, y: real;
begin
  for i := 1 to n do
  begin
    x := a[i] * 0.6 - b[i] * 0.8;
    y := a[i] * 0.8 + b[i] * 0.6;
    a[i] := x;
    b[i] := y
  end
end;

{ Loop 2: one name for two values. }
procedure reusedTemporary;
var i: integer; x: real;
begin
  for i := 1 to n do
  begin
    x := b[i] + c[i];
    a[i] := x * x;
    x := b[i] - c[i];
    d[i] := x * w[i]
  end
end;

{ Loop 3: the temporary is used after the loop. }
procedure lastValue;
var i: integer; x: real;
begin
  x := 0;
  for i := 1 to n do
  begin
    x := b[i] * w[i];
    a[i] := x + c[i]
  end;
  total := x
end;

{ Loop 4: the value of the iteration before. }
procedure carriedFlux;
var i: integer; f, prev: real;
begin
  prev := 0;
  for i := 1 to n do
  begin
    f := w[i] * b[i];
    a[i] := f - prev;
    prev := f
  end
end;

{ Loop 5: the values of two iterations before. }
procedure twoBack;
var i: integer; x, prev, older: real;
begin
  prev := 0;
  older := 0;
  for i := 1 to n do
  begin
    x := b[i];
    a[i] := x - 2 * prev + older;
    older := prev;
    prev := x
  end
end;

{ Loop 6: a scalar that only some iterations assign. }
procedure sampleAndHold;
var i: integer; x: real;
begin
  x := 0;
  for i := 1 to n do
  begin
    if b[i] > 0 then
      x := c[i];
    a[i] := x * w[i]
  end
end;

{ Loop 7: a short array that each iteration fills and uses. }
procedure workArray;
var i, j: integer;
begin
  for i := 1 to n do
  begin
    for j := 1 to 3 do
      work[j] := b[i] + j * c[i];
    a[i] := work[1] * work[2] - work[3]
  end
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
          1: complexProduct;
          2: reusedTemporary;
          3: lastValue;
          4: carriedFlux;
          5: twoBack;
          6: sampleAndHold;
          7: workArray
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

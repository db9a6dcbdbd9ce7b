program dataflow(input, output);
{ Global data flow: facts that come from other statements and routines.
  Input: repeats, the loop to run (0 for all), n, shift. }
const
  size = 2000;
type
  vector = array [0..size] of real;
  particles = array [0..size] of record place, speed, mass: real end;
var
  a, b, c, d: vector;
  body: particles;
  alpha, total: real;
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
    body[i].place := uniform;
    body[i].speed := uniform;
    body[i].mass := 2 + uniform
  end;
  alpha := 0.3 + 0.01 * uniform;
  total := 0
end;

procedure summarize;
var i: integer;
begin
  for i := 0 to size do
  begin
    absorb(a[i]);
    absorb(b[i]);
    absorb(body[i].place);
    absorb(body[i].speed)
  end;
  absorb(total)
end;

{ Loop 1: the offset is a variable with one value. }
procedure knownOffset;
var i, lo, hi: integer;
begin
  lo := 2;
  hi := 3 * lo - 5;
  for i := 1 to n - 1 do
    a[i] := 0.5 * a[i + hi] + b[i]
end;

{ Loop 2: the offset comes from the callers. }
procedure blend(offset: integer);
var i: integer;
begin
  for i := 1 to n - offset do
    a[i] := 0.5 * a[i + offset] + b[i]
end;

procedure passedOffset;
begin
  blend(1);
  blend(3)
end;

{ Loop 3: the arrays are parameters, never the same. }
procedure relax(var target, source, load: vector);
var i: integer;
begin
  for i := 2 to n - 1 do
    target[i] := 0.45 * (source[i - 1] + source[i + 1]) + load[i]
end;

procedure varParameters;
begin
  relax(a, b, c);
  relax(b, a, d)
end;

{ Loop 4: the body calls a function. }
function cubic(x: real): real;
begin
  cubic := ((0.3 * x - 1.2) * x + 0.7) * x + 2
end;

procedure smallFunction;
var i: integer;
begin
  for i := 1 to n do
    a[i] := cubic(b[i])
end;

{ Loop 5: the body calls a procedure with var parameters. }
procedure rotate(var x, y: real);
var z: real;
begin
  z := 0.8 * x + 0.6 * y;
  y := 0.8 * y - 0.6 * x;
  x := z
end;

procedure smallProcedure;
var i: integer;
begin
  for i := 1 to n do
    rotate(a[i], b[i])
end;

{ Loop 6: the temporary is global. }
procedure globalTemporary;
var i: integer;
begin
  for i := 1 to n do
  begin
    total := b[i] - c[i];
    a[i] := total * total
  end
end;

{ Loop 7: a condition around the loop gives the offset's sign. }
procedure guardedOffset;
var i: integer;
begin
  if shift > 0 then
    for i := 1 to n - shift do
      a[i] := 0.5 * a[i + shift] + b[i]
end;

{ Loop 8: an array of records. }
procedure records;
var i: integer;
begin
  for i := 1 to n do
  begin
    body[i].speed := body[i].speed - alpha * body[i].place / body[i].mass;
    body[i].place := body[i].place + alpha * body[i].speed
  end
end;

{ Main program. The choice is made at each turn, so that the repeats form no nest with the loop. }
begin
  read(repeats, chosen, n, shift);
  for number := 1 to 8 do
    if (chosen = 0) or (chosen = number) then
    begin
      seed := 1;
      prepare;
      for turn := 1 to repeats do
        case number of
          1: knownOffset;
          2: passedOffset;
          3: varParameters;
          4: smallFunction;
          5: smallProcedure;
          6: globalTemporary;
          7: guardedOffset;
          8: records
        end;
      checksum := 0;
      weight := 0;
      summarize;
      writeln(number:2, checksum:24:6)
    end
end.

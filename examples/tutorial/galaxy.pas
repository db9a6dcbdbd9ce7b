{ The program that docs/tutorial-report.md speeds up. Stars drift along a line, and each step adds
  up the energy between all pairs of them. }
program galaxy(input, output);
const
  count = 400;
type
  star = record
    place, speed, mass: real;
    name: packed array [1..40] of char
  end;
var
  stars: array [1..count] of star;
  i, step, steps: integer;

function energy: real;
var i, j: integer; sum: real;
begin
  sum := 0;
  for i := 1 to count do
    for j := 1 to count do
      sum := sum + stars[j].mass * exp(-sqr(stars[i].place - stars[j].place));
  energy := sum
end;

begin
  read(steps);
  for i := 1 to count do
  begin
    stars[i].place := i / 40;
    stars[i].speed := (i mod 7 - 3) / 1000;
    stars[i].mass := 1 + i mod 3
  end;
  for step := 1 to steps do
  begin
    for i := 1 to count do
      stars[i].place := stars[i].place + stars[i].speed;
    writeln(step:4, energy:12:2)
  end
end.

{ Stars drift through a dust cloud, which dims their light.
  docs/tutorial-report.md makes this program faster. }
program galaxy(input, output);
const
  most = 1000000;
type
  star = record
    place, speed, light: real;
    name: packed array [1..40] of char
  end;
var
  stars: array [1..most] of star;
  i, count, step, steps: integer;
  total: real;

function brightness: real;
var i: integer; sum: real;
begin
  sum := 0;
  for i := 1 to count do
    sum := sum + stars[i].light * exp(-abs(stars[i].place));
  brightness := sum
end;

begin
  read(count, steps);
  for i := 1 to count do
  begin
    stars[i].place := i / 100000;
    stars[i].speed := (i mod 7 - 3) / 100000;
    stars[i].light := 1 + i mod 3
  end;
  total := 0;
  for step := 1 to steps do
  begin
    for i := 1 to count do
      stars[i].place := stars[i].place + stars[i].speed;
    total := total + brightness;
    if step mod 10 = 0 then writeln(step:6, total / step:14:4)
  end
end.

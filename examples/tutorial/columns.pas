{ galaxy.pas as docs/tutorial-report.md leaves it, with an array for each field. }
program columns(input, output);
const
  most = 1000000;
var
  place, speed, light: array [1..most] of real;
  i, count, step, steps: integer;
  total: real;

function brightness: real;
var i: integer; sum: real;
begin
  sum := 0;
  for i := 1 to count do
    sum := sum + light[i] * exp(-abs(place[i]));
  brightness := sum
end;

begin
  read(count, steps);
  for i := 1 to count do
  begin
    place[i] := i / 100000;
    speed[i] := (i mod 7 - 3) / 100000;
    light[i] := 1 + i mod 3
  end;
  total := 0;
  for step := 1 to steps do
  begin
    for i := 1 to count do
      place[i] := place[i] + speed[i];
    total := total + brightness;
    if step mod 10 = 0 then writeln(step:6, total / step:14:4)
  end
end.

{ Heat spreads from a hot spot through a square plate whose edges are held at zero.
  This is plain ISO Pascal, with global indices and small functions in its loops. }
program heat(output);
const
  size = 64;
  steps = 60;
type
  plate = array [1..size, 1..size] of real;
var
  present, future: plate;
  i, j, step, hottest, warm: integer;
  total: real;

function inside(k, low, high: integer): boolean;
begin
  inside := (k >= low) and (k <= high)
end;

procedure sweep(var before, after: plate);
var i, j: integer;
begin
  for i := 2 to size - 1 do
    for j := 2 to size - 1 do
      after[i, j] := 0.25 * (before[i - 1, j] + before[i + 1, j]
                           + before[i, j - 1] + before[i, j + 1])
end;

begin
  for i := 1 to size do
    for j := 1 to size do
    begin
      future[i, j] := 0;
      if inside(i, 28, 36) and inside(j, 4, 18) then present[i, j] := 100
      else present[i, j] := 0
    end;

  for step := 1 to steps div 2 do
  begin
    sweep(present, future);
    sweep(future, present)
  end;

  total := 0;
  warm := 0;
  for i := 1 to size do
    for j := 1 to size do
    begin
      total := total + present[i, j];
      if present[i, j] > 1 then warm := warm + 1
    end;

  hottest := 1;
  for j := 2 to size do
    if present[size div 2, j] > present[size div 2, hottest] then hottest := j;

  writeln('heat left      ', total:12:3);
  writeln('cells above 1  ', warm:12);
  writeln('hottest column ', hottest:12)
end.

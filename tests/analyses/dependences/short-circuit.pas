{ flags: --std=objfpc }
{ b[k] is loaded on only one path to the loop, so no test before the loop can use it. }
var
  a: array [-100..300] of integer;
  b: array [0..9] of integer;

procedure spread(n, s, k: integer);
var i: integer; wanted: boolean;
begin
  wanted := (k > 5) or (b[k] < s);
  for i := 1 to n do
    if wanted then a[2 * i + s] := a[i] + 1
end;

var n, s, k: integer;
begin
  read(n, s, k);
  spread(n, s, k);
  spread(n, 30 * s, k + 1);
  writeln(a[61], ' ', a[148])
end.

program untouched(output);
{ The calls pass an array that none of them reads or writes. }
var short: array [1..3] of real; long: array [1..5] of real;
function count(depth: integer; var x: array [low..high: integer] of real): integer;
begin
  if depth = 0 then count := high else count := count(depth - 1, short) + count(depth - 1, long)
end;
begin
  writeln(count(4, short))
end.

{ flags: --std=fpc --ignore-cost }
{ Only the flat copy of this loop walks an array in every iteration, and gets a 32-bit index. }
program earlyexitint64;
var
  a: array[1..100] of longint;
  i, n: int64;
begin
  n := 90 + paramcount;
  for i := 1 to n do begin
    if longint(i) * longint(i) > n * 30 then break;
    if odd(i) then a[longint(i)] := 1 else a[longint(i)] := 2
  end;
  writeln(a[50], a[51], a[52])
end.

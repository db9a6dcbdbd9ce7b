{ flags: --ignore-cost --check=none --passes=promote,collapse }
{ The subscript follows the loops, although it is computed from a value that they carry. }
program cancelling(output);
var a: array [1..9, 1..9] of integer; i, j, sum: integer;
begin
  sum := 0;
  for i := 1 to 9 do
    for j := 1 to 9 do
    begin a[i, j + sum - sum] := i * j; sum := sum + j end;
  writeln(sum, a[4, 7])
end.

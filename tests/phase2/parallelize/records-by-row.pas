{ flags: --ignore-cost }
{ The best so far runs on from row to row, but its position starts afresh in each. So a row needs
  the rows before it, though in lanes no comparison shows that. }
program records(output);
const rows = 40; columns = 20;
var a: array [1..rows, 1..columns] of integer; at: array [1..rows] of integer;
  i, j, best, k, sum: integer;
begin
  for i := 1 to rows do
    for j := 1 to columns do a[i, j] := (i * 79 + j * j * 31) mod 1009;
  best := -1;
  for i := 1 to rows do
  begin
    k := 0;
    for j := 1 to columns do
      if a[i, j] > best then begin best := a[i, j]; k := j end;
    at[i] := k
  end;
  sum := 0;
  for i := 1 to rows do sum := sum + at[i];
  writeln(best, sum)
end.

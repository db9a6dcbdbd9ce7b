{ flags: --passes=promote,simplify,collapse,simplify --ignore-cost --check=none }
program FullRows(input, output);
{ Rows that fill their pitch leave no gaps, so nothing is masked. }
var
  p: array [1..100, 1..3] of integer;
  n, i, k, total: integer;
begin
  read(n);
  total := 0;
  for i := 1 to n do
    for k := 1 to 3 do
    begin
      p[i, k] := n;
      total := total + p[i, k]
    end;
  writeln(total)
end.

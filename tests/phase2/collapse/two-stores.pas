{ flags: --machine=avx2 --ignore-cost }
{ The gaps of each store are the elements that the other one writes. }
program halves(output);
var a: array [1..20, 1..6] of integer; i, j, kept: integer;
begin
  for i := 1 to 20 do
    for j := 1 to 6 do a[i, j] := i * 10 + j;
  for i := 1 to 20 do
    for j := 1 to 3 do
    begin kept := a[i, j]; a[i, j] := a[i, j + 3] + 1; a[i, j + 3] := kept * 2 end;
  for i := 1 to 20 do
  begin
    for j := 1 to 6 do write(a[i, j]:4);
    writeln
  end
end.

{ flags: --passes=promote,simplify,promote }
program stalekey(input, output);
{ `old` is no longer a[k], so it cannot stand for a[best] once best is k. }
var
  a: array [1..9] of integer;
  i, k, best, old, changes: integer;
begin
  read(k);
  for i := 1 to 9 do a[i] := 10 * i;
  old := a[k];
  a[k] := 99;
  best := 7;
  changes := 0;
  for i := 1 to 5 do
    if old < a[best] then
    begin
      best := k;
      changes := changes + 1
    end;
  writeln(best, changes)
end.

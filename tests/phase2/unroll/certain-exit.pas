{ flags: --passes=promote,simplify,unroll(early=1) }
program certainexit(output);
{ Once unrolled, the inner loop always ends by its goto. }
label 1;
var
  a: array [1..9] of integer;
  i, j, steps, sum: integer;
begin
  for i := 1 to 9 do a[i] := i * i;
  sum := 0;
  for i := 1 to 9 do
  begin
    steps := 0;
    for j := 1 to 3 do
    begin
      if 4 * j mod 7 = 1 then goto 1;
      steps := steps + 1;
      sum := sum + a[j + 1]
    end;
  1:
    a[i] := steps
  end;
  writeln(a[9], sum)
end.

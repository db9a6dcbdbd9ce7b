program boundedsearches(output);
{ A bound on the position, in each form and direction, beside a test of the data or alone. }
label 1;
var
  a: array [1..90] of integer;
  i, k, n, sum: integer;
begin
  for i := 1 to 90 do a[i] := i div 70;
  sum := 0;
  for n := 0 to 90 do
  begin
    k := 1;
    while (k <= n) and (a[k] = a[1]) do k := k + 1; { expect: vector }
    sum := sum + k * n;
    k := 1;
    while not ((k >= n) or (a[k + 1] > a[k])) do k := k + 1; { expect: vector }
    sum := sum + k * n;
    k := 69;
    while (k > n) and (a[k] = 0) do k := k - 2; { expect: vector }
    sum := sum + k * n;
    k := n;
    while (1 <= k) and (a[k] < 2) do k := k - 1; { expect: vector }
    sum := sum + k * n
  end;
  writeln(sum);
  for i := 1 to 90 do
  begin
    if 3 * i > sum mod 100 + 100 then goto 1;
    a[i] := a[i] + i
  end;
1:
  for i := 1 to 90 do sum := sum + i * a[i];
  writeln(sum);
  k := 1;
  while (k <= 100) and (a[k] >= 0) do k := k + 1 { expect: runtime-error }
end.

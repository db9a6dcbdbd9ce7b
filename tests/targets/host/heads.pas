{ flags: --ignore-cost }
program heads(input, output);
{ Runs that begin at every alignment touch only their own elements, and check only those. The
  conversions lie just inside the range of integer. }
const size = 300;
var
  x, y: array [0..size] of real;
  a: array [0..size] of integer;
  first, last, i, total: integer;
  sum, low, high: real;
begin
  read(last, low, high);
  for i := 0 to size do
  begin
    x[i] := 1 + i mod 4; y[i] := i; a[i] := i
  end;
  for first := 1 to 17 do
  begin
    x[first - 1] := 0;
    for i := first to last + first do y[i] := y[i] + 12 / x[i];
    for i := last downto 0 do a[last + first - i] := a[last + first - i] + i
  end;
  sum := 0;
  total := 0;
  for i := 0 to size do
  begin
    sum := sum + (i + 1) * y[i];
    total := (total * 3 + a[i]) mod 10007
  end;
  writeln(sum:14:1, total:8);
  writeln(trunc(low):12, trunc(high):12, round(low + 0.5):12, round(high - 0.5):12)
end.

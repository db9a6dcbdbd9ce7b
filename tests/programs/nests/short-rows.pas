program shortrows(input, output);
{ Rows of every length that their arrays allow. What lies beyond a row must stay as it is. }
const
  rows = 23;
var
  a, b: array [1..rows, 1..7] of real;
  c: array [1..rows, 0..7] of integer;
  wide: array [1..rows, 1..14] of real;
  weight: array [1..7] of real;
  shortest, longest, m, low, i, j: integer;

procedure show;
var i, j: integer; sum: real;
begin
  sum := 0;
  for i := 1 to rows do
    for j := 1 to 7 do
      sum := sum * 0.999 + a[i, j] + c[i, j] + c[i, j - 1] + wide[i, j] - wide[i, j + 7] / 2;
  writeln(m:2, sum:20:8)
end;

begin
  read(shortest, longest, low);
  for j := 1 to 7 do weight[j] := 1 / j;
  for i := 1 to rows do
    for j := 1 to 7 do
      if j <= longest then b[i, j] := i + j / 8 else b[i, j] := 0;
  for m := shortest to longest do
  begin
    for i := 1 to rows do
      for j := 1 to m do
        a[i, j] := a[i, j] + weight[j] / b[i, j];
    for i := 2 to rows do
      for j := low to m do
        c[i, j] := c[i - 1, j] + i * j;
    for i := 1 to rows do
      for j := m downto low do
        wide[i, j] := wide[i, j] / 2 + b[i, j];
    for i := 1 to rows do
      for j := 1 to (i + m) mod 15 do
        wide[i, j] := sqrt(wide[i, j] + j);
    show
  end
end.

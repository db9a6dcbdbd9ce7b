{ flags: --ignore-cost }
program strides(input, output);
{ Loops that work in every second or fourth iteration, from every phase, with remainders that never
  come up, and at the ends of the integers. }
var
  a: array [-40..40] of integer;
  u: array [0..7, 0..40] of real;
  n, c, sum, greatest: integer;

procedure digest;
var i, j: integer;
begin
  for i := -40 to 40 do
  begin
    sum := (sum * 31 + a[i]) mod 1000003;
    a[i] := i * i mod 17
  end;
  for i := 0 to 7 do
    for j := 0 to 40 do
    begin
      sum := (sum * 7 + trunc(u[i, j])) mod 1000003;
      u[i, j] := (i + j * j) mod 23
    end
end;

procedure sweep(n, colour: integer);
var i, j: integer;
begin
  for i := 1 to 6 do
    for j := 1 to n do
      if (i + j) mod 2 = colour then
        u[i, j] := u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1]
end;

procedure phases(n, c: integer);
var i, count: integer;
begin
  for i := 9 downto -n do
    if (c - i) mod 4 = c then a[i] := a[i - 1] + 1;
  for i := -3 to n do
    if odd(i + c) then a[i] := a[i] + a[i + 1];
  for i := n mod 3 to n do
    if not odd(i) then a[i] := a[i - 1] - c;
  count := 0;
  for i := -7 to n do
    if (i + greatest) mod 8 <> c then else count := count + a[i];
  for i := 1 to n do
    if i mod 4 <> 1 then a[i] := a[i] + count
end;

procedure extremes(c: integer);
var i: integer;
begin
  for i := greatest - c to greatest do
    if i mod 8 = c then a[i mod 32] := a[i mod 32] + 1;
  for i := maxint - 99 to greatest do
    if i mod 8 = c then a[i mod 32] := a[i mod 32] + 2;
  for i := -maxint + 99 downto -greatest do
    if i mod 8 = c then a[i mod 32] := a[i mod 32] + 3
end;

begin
  read(greatest);
  sum := 0;
  for n := -40 to 40 do a[n] := 0;
  for n := 0 to 7 do
    for c := 0 to 40 do u[n, c] := 0;
  for c := -1 to 8 do
  begin
    for n := 0 to 6 do
    begin
      digest;
      sweep(n * n + n mod 3, c);
      phases(n * n, c)
    end;
    if c >= 0 then extremes(c);
    digest;
    writeln(c:3, sum:8)
  end
end.

program ranges(input, output);
{ Loops whose ranges are split, whose elements are carried, or that step by a variable, with every
  small position of the cut, and with cuts at the ends of the integers. }
var
  a, b: array [-40..40] of integer;
  x: array [1..40] of real;
  n, k, sum, least, greatest: integer;

procedure absorb(value: integer);
begin
  sum := (sum * 31 + value mod 1009) mod 1000003
end;

procedure digest;
var i: integer;
begin
  for i := -40 to 40 do
  begin
    absorb(a[i]);
    a[i] := i;
    b[i] := i * i mod 17 - 8
  end
end;

procedure conditions(n, k: integer);
var i: integer;
begin
  for i := 1 to n do
    if i <= k then a[i] := b[i] else a[i] := -b[i];
  digest;
  for i := n downto -2 do
    if k < i then a[i] := a[i + 1] + 1 else if i <> k then a[i] := b[i];
  digest;
  for i := 1 to n do
    if i = 1 then a[i] := b[2] else if i = n then a[i] := b[n - 1] else a[i] := b[i + 1] - b[i - 1];
  digest
end;

procedure shifts(n, k: integer);
var i, last, before: integer;
begin
  for i := 1 to n do
    if (i + k >= 1) and (k - i >= -6) then a[i] := b[i + k];
  digest;
  last := n;
  before := k;
  for i := n downto 1 do
  begin
    a[i] := b[last] - b[before];
    before := last;
    last := i
  end;
  absorb(last + 2 * before);
  digest;
  for i := 0 to n - 1 do
    a[i] := b[(i + 1) mod n] + 2 * b[(i + n - 1) mod n];
  digest
end;

procedure elements(n, k: integer);
var i, at: integer;
begin
  for i := k to n do
    a[i] := (a[i - 1] + 2 * a[i - 3] + b[i]) mod 100;
  for i := k to n do
    if a[i] > a[i + 1] then
    begin
      at := a[i];
      a[i] := a[i + 1];
      a[i + 1] := at
    end;
  for i := n downto k do
  begin
    b[i] := a[i + 2] + a[i + 1];
    if odd(b[i]) then a[i] := i
  end;
  at := k;
  for i := 1 to n do
    if abs(a[i]) > abs(a[at]) then at := i;
  absorb(at);
  for i := 1 to n do
    x[i] := b[i + k];
  at := 1;
  for i := 2 to n do
    if x[i] <= x[at] then at := i;
  absorb(at);
  digest
end;

procedure strides(n, k: integer);
var j: integer;
begin
  j := 2;
  if (k > 0) or (n < 2) then
    while j <= n do begin a[j] := j * k; j := j + k end;
  absorb(j);
  j := n;
  if k > 0 then
    while j > 1 do begin a[-j] := k; j := j - k end;
  absorb(j);
  digest
end;

begin
  read(least, greatest);
  for n := -1 to 20 do
  begin
    sum := 0;
    for k := -5 to 20 do
    begin
      conditions(n, k);
      shifts(n, k);
      elements(n, k);
      strides(n, k)
    end;
    conditions(n, least);
    conditions(n, greatest);
    writeln(n:3, sum:9)
  end
end.

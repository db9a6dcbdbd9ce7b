{ What the exact tests make of each kind of subscript. }
program subscripts(input);
var a: array [0..5000] of integer;
  m: array [0..100, 0..100] of integer;
  n, s: integer;

procedure coupled(n: integer);
var i: integer;
begin
  for i := 2 to n do m[2 * i, i + 3] := m[i, 2 * i]
end;

procedure skewed(n: integer);
var i, j: integer;
begin
  for i := 1 to n do
    for j := 1 to n do m[i, j] := m[i - 1, j + 1] + m[i, j - 1]
end;

procedure triangle(n: integer);
var i, j: integer;
begin
  for i := 1 to n do
    for j := i + 1 to n do m[i, j] := m[j, i]
end;

procedure transposed(n: integer);
var i, j: integer;
begin
  for i := 1 to n do
    for j := 1 to n do m[i, j] := m[j, i]
end;

procedure masked(n, s: integer);
var i: integer;
begin
  for i := 1 to n do
    if i > s then a[i] := a[s] + 1
end;

procedure parity(n: integer);
var i: integer;
begin
  for i := 1 to n do
    if odd(i) then a[i] := a[i - 1] + a[i + 1]
end;

procedure evenshift(s: integer);
var i: integer;
begin
  for i := 1 to 50 do a[2 * i + s] := a[2 * i]
end;

procedure halves(n: integer);
var i: integer;
begin
  for i := 0 to n do a[i div 2] := i
end;

procedure squares(n: integer);
var i: integer;
begin
  for i := 1 to n do a[i * i] := a[i * i] + 1
end;

procedure packedrows(n: integer);
var i, j: integer;
begin
  for i := 1 to n do
    for j := 1 to i do a[i * (i - 1) div 2 + j] := j
end;

procedure flatrows(n, s: integer);
var i, j: integer;
begin
  for i := 1 to n - 1 do
    for j := 0 to s - 1 do a[i * s + j] := a[(i - 1) * s + j]
end;

procedure pitched(n, s: integer);
var i, j: integer;
begin
  for i := 0 to n - 1 do
    for j := 0 to 9 do a[i * s + j] := j
end;

procedure counted(n: integer);
var i, k: integer;
begin
  k := 0;
  for i := 1 to n do
  begin
    k := k + 1 + ord(m[0, i] > 0);
    a[k] := i
  end
end;

procedure banded(n, s: integer);
var i, last: integer;
begin
  if (s > 0) and (s < 1000) then
  begin
    if n < s + 7 then last := n else last := s + 7;
    for i := s to last do a[i + 8] := a[i]
  end
end;

procedure searching;
var i: integer;
begin
  i := 1;
  while a[2 * i] > 0 do
  begin
    a[2 * i + 1] := a[2 * i - 3];
    i := i + 1
  end
end;

begin
  read(n, s);
  coupled(n); skewed(n); triangle(n); transposed(n); masked(n, s); parity(n); evenshift(s);
  halves(n); squares(n); packedrows(n); flatrows(n, s); pitched(n, s); counted(n);
  banded(n, s); searching
end.

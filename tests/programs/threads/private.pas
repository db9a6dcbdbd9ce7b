{ What each thread needs a copy of, loops that call routines, and neighbours that run side by side. }
program private(input, output);
const rows = 60; columns = 9;
type
  line = array [1..columns] of integer;
  table = array [1..rows] of line;
var
  a, b: table;
  work, weights: line;
  r: array [1..rows] of integer;
  cases, t, n, i, j, scratch, x, y: integer;

function gcd(p, q: integer): integer;
begin
  if q = 0 then gcd := p else gcd := gcd(q, p mod q) + ord(p = 1000)
end;

function ackermann(m, k: integer): integer;
begin
  if m = 0 then ackermann := k + 1
  else if k = 0 then ackermann := ackermann(m - 1, 1)
  else ackermann := ackermann(m - 1, ackermann(m, k - 1))
end;

{ It sorts its own copy, and uses a global as a temporary. }
function median(v: line): integer;
var p, q: integer;
begin
  for p := 2 to columns do
    for q := p downto 2 do
      if v[q] < v[q - 1] then begin scratch := v[q]; v[q] := v[q - 1]; v[q - 1] := scratch end;
  median := v[(columns + 1) div 2]
end;

function total(var v: line): integer;
var k, s: integer;
begin
  s := 0;
  for k := 1 to columns do s := s + v[k];
  total := s
end;

procedure workarrays;
var i, j: integer;
begin
  for i := 1 to n do { expect: parallel }
  begin
    for j := 1 to columns do work[j] := a[i, j] * i;
    for j := 2 to columns do work[j] := (work[j] + work[j - 1]) mod 1000;
    r[i] := work[a[i, 1] mod columns + 1]
  end;
  { Only the first three are rewritten, and the others are read. }
  for i := n downto 1 do { expect: parallel }
  begin
    for j := 1 to 3 do weights[j] := a[i, j];
    for j := 1 to columns do b[i, j] := weights[(i + j) mod columns + 1]
  end;
  writeln(total(work), total(weights))
end;

procedure calls;
var i: integer;
begin
  for i := 1 to n do { expect: parallel }
    r[i] := r[i] + median(a[i]) + gcd(i * 6, a[i, 2]) + ackermann(2, i mod 4)
end;

procedure jumps;
label 1, 2;
var i, j: integer;
begin
  for i := 1 to n do { expect: parallel }
  begin
    for j := 1 to columns do
    begin
      if a[i, j] mod 5 = 0 then goto 1;
      b[i, j] := b[i, j] + 1
    end;
    r[i] := -r[i];
  1:
  end;
  for i := 1 to n do
  begin
    if a[i, 3] = 7 then goto 2;
    r[i] := r[i] + 1
  end;
2:
end;

procedure neighbours;
var i: integer;
begin
  x := ackermann(2, n mod 5);
  y := ackermann(1, n);
  for i := 2 to n do a[i, 1] := (a[i - 1, 1] * 5 + x) mod 43;
  for i := 2 to n do b[i, 1] := (b[i - 1, 1] * 3 + y) mod 47;
  for i := 2 to n do r[i] := (r[i - 1] + r[i] + a[i, 1]) mod 1009
end;

begin
  for j := 1 to columns do begin work[j] := 0; weights[j] := 100 * j end;
  for i := 1 to rows do
  begin
    r[i] := i;
    for j := 1 to columns do begin a[i, j] := (i * 17 + j * j * 5) mod 43; b[i, j] := j end
  end;
  read(cases);
  for t := 1 to cases do
  begin
    read(n);
    workarrays; calls; jumps; neighbours;
    x := 0;
    for i := 1 to rows do x := (x * 31 + r[i] + total(b[i])) mod 100003;
    writeln(x)
  end
end.

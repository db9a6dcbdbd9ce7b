{ flags: --passes=promote,simplify,subscript,hoist-checks,simplify,vectorize --ignore-cost }
{ Loops that only the exact tests show to be independent, and near twins that are not. }
program module(input, output);
var a: array [0..5000] of integer;
  m: array [0..100, 0..100] of integer;
  n, k: integer;

procedure bounded;
var i: integer;
begin
  for i := 1 to 20 do a[31 * i + 16] := a[23 * i] + i
end;

procedure boundedtwin;
var i: integer;
begin
  for i := 1 to 20 do a[31 * i + 7] := a[23 * i] + i
end;

procedure coupled(n: integer);
var i: integer;
begin
  for i := 1 to n do m[2 * i, 3 * i + 1] := m[i, i] + 7
end;

procedure coupledtwin(n: integer);
var i: integer;
begin
  for i := 1 to n do m[2 * i, 3 * i - 1] := m[i, i] + 7
end;

procedure masked(n: integer);
var i: integer;
begin
  for i := 1 to n do
    if i mod 4 >= 2 then a[i] := a[i - 2] + 1
end;

procedure maskedtwin(n: integer);
var i: integer;
begin
  for i := 1 to n do
    if i mod 4 >= 2 then a[i] := a[i - 1] + 1
end;

procedure squares(n: integer);
var i: integer;
begin
  for i := 1 to n do a[i * i] := a[i * i] + i
end;

procedure squarestwin(n: integer);
var i: integer;
begin
  for i := -n to n do a[i * i] := a[i * i] + i
end;

procedure shifted(n, k: integer);
var i: integer;
begin
  for i := 1 to n do a[4 * i + k] := a[2 * i] + i
end;

procedure show;
var k, hash: integer;
begin
  hash := 0;
  for k := 0 to 5000 do hash := (hash * 31 + a[k] + m[k mod 101, k div 101]) mod 1000003;
  writeln(hash)
end;

begin
  read(n);
  for k := 0 to 5000 do a[k] := k mod 37;
  bounded; boundedtwin; coupled(n); coupledtwin(n); masked(n); maskedtwin(n); show;
  squares(n); squarestwin(n); show;
  for k := -4 to 90 do shifted(n, k);
  show
end.

program product(input, output);
{ The textbook product of two square matrices.  Input: n, rounds. }
const
  maxn = 1000;
type
  matrix = array [1..maxn, 1..maxn] of real;
var
  a, b, c: matrix;
  n, rounds, round, i, j: integer;
  trace: real;

procedure multiply(n: integer; var a, b, c: matrix);
var i, j, k: integer; sum: real;
begin
  for i := 1 to n do
    for j := 1 to n do
    begin
      sum := 0;
      for k := 1 to n do
        sum := sum + a[i, k] * b[k, j];
      c[i, j] := sum
    end
end;

begin
  read(n, rounds);
  for i := 1 to n do
    for j := 1 to n do
    begin
      a[i, j] := (i + 2 * j) mod 7 - 3;
      b[i, j] := (3 * i + j) mod 5 - 2
    end;
  trace := 0;
  for round := 1 to rounds do
  begin
    multiply(n, a, b, c);
    for i := 1 to n do
      trace := trace + i * c[i, i];
    a[1, 1] := a[1, 1] + 1
  end;
  writeln(trace:1:1)
end.

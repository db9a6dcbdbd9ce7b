{ Dependences among routines, blocks, the ops of a block, and those of a loop. }
program grains(input, output);
type vector = array [1..100] of integer;
var a, b: vector;
  n, total: integer;

procedure fill(var v: vector);
var i: integer;
begin
  for i := 1 to 100 do v[i] := i
end;

procedure clearb;
var i: integer;
begin
  for i := 1 to 100 do b[i] := 0
end;

procedure swap(i, j: integer);
var t: integer;
begin
  t := a[i];
  a[i] := a[i + 1];
  a[i + 1] := a[j];
  b[j] := t
end;

function search(n: integer): integer;
label 9;
var i, sum: integer;
begin
  sum := 0;
  for i := 2 to n do
  begin
    if a[i] < 0 then goto 9;
    sum := sum + a[i - 1];
    a[i] := sum;
    write(sum)
  end;
9: search := sum
end;

begin
  read(n);
  fill(a);
  clearb;
  swap(n, n div 2);
  total := search(n);
  writeln(total, b[1])
end.

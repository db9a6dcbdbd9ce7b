{ Divide and conquer over arrays whose bounds are known at run time, in Free Pascal's arithmetic. }
program openarrays;
{$mode fpc}
var
  cells: array of longint;
  weights: array [0..11] of longint;
  n, i: integer;
  hash: longint;

function subsets(const a: array of longint; i, target: longint): longint; { expect: vector }
begin
  if target = 0 then exit(1);
  if (i > high(a)) or (target < 0) then exit(0);
  subsets := subsets(a, i + 1, target) + subsets(a, i + 1, target - a[i])
end;

procedure fill(low, high, x: longint); { expect: vector }
var middle: longint;
begin
  if low = high then cells[low] := x
  else
  begin
    middle := (low + high) div 2;
    fill(low, middle, x + 1); fill(middle + 1, high, 2 * x);
    cells[middle] := cells[low] - cells[high]
  end
end;

procedure mix(var a: array of longint; low, high: integer); { expect: vector }
var middle: integer;
begin
  if low >= high then exit;
  middle := (low + high) shr 1;
  a[low] := (3 * a[low] + a[high]) mod 1009;
  mix(a, low, middle); mix(a, middle + 1, high)
end;

begin
  readln(n);
  for i := 0 to 11 do weights[i] := 1 + i * 7 mod 11;
  setlength(cells, n);
  fill(0, n - 1, 1);
  mix(cells, 0, n - 1);
  hash := 0;
  for i := 0 to n - 1 do hash := (hash * 31 + cells[i]) mod 1000003;
  writeln(subsets(weights, 0, 30), ' ', hash)
end.

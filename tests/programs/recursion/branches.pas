{ Calls in different arms of a branch, which share their sites, and the small tables that such
  searches consult. }
program branches(input, output);
type
  kind = (number, negation, quotient, sum, choice);
  tree = ^node;
  node = record
    what: kind;
    value: integer;
    left, right: tree
  end;
var
  n, i, seed: integer;
  x, y: packed array [1..70] of char;
  weight: array [-2..34] of integer;
  item: array [1..7] of record price: real; allowed: boolean; size: integer end;
  distance: array [1..7, 1..7] of integer;
  root: tree;

function below(limit: integer): integer;
begin
  seed := (seed * 1237 + 221591) mod 1048576;
  below := seed div 16 mod limit
end;

function least(a, b: integer): integer;
begin
  if a < b then least := a else least := b
end;

function edits(i, j, stop: integer): integer; { expect: vector }
begin
  if i = stop then edits := j - stop
  else if j = stop then edits := i - stop
  else if x[i] = y[j] then edits := edits(i - 1, j - 1, stop)
  else edits := 1 + least(edits(i - 1, j, stop), least(edits(i, j - 1, stop), edits(i - 1, j - 1, stop)))
end;

function hops(i, x: integer): integer; { expect: vector }
label 9;
var first: integer;
begin
  hops := x;
  if i < -2 then goto 9;
  if odd(weight[i]) then
  begin
    if x mod 13 = 0 then goto 9;
    first := hops(i - 2, x + weight[i]);
    hops := (3 * first - hops(i - 5, x + 1)) mod 1009
  end
  else
  begin
    first := hops(i - 3, 2 * x mod 101);
    if x > 20 then hops := first - hops(i - 4, weight[i]) else hops := first + 1
  end;
9:
end;

function spend(last, room: integer): real; { expect: vector }
var i: integer; best, tried: real;
begin
  best := item[last].price;
  for i := 1 to 7 do
    if (item[last].allowed or odd(i)) and (item[i].size <= room) then
    begin
      if i < last then tried := spend(i, room - item[i].size) / distance[last, i]
      else tried := spend(8 - i, room - item[last].size - 1) + distance[i, last];
      if tried > best then best := tried
    end;
  spend := best
end;

function grow(depth: integer): tree;
var t: tree;
begin
  new(t);
  t^.value := 1 + below(9); t^.left := nil; t^.right := nil;
  if depth = 0 then t^.what := number
  else
    case below(6) of
      0: t^.what := negation;
      1: t^.what := quotient;
      2: t^.what := choice;
      3, 4, 5: t^.what := sum
    end;
  if t^.what <> number then t^.left := grow(depth - 1);
  if t^.what >= quotient then t^.right := grow(depth - 1);
  grow := t
end;

function evaluate(t: tree): integer; { expect: vector }
begin
  case t^.what of
    number: evaluate := t^.value;
    quotient: evaluate := 100 * evaluate(t^.left) div (2 * evaluate(t^.right) + 1) mod 1009;
    negation: evaluate := -evaluate(t^.left);
    sum: evaluate := evaluate(t^.left) + evaluate(t^.right);
    choice: if odd(t^.value) then evaluate := evaluate(t^.left) else evaluate := evaluate(t^.right)
  end
end;

begin
  read(n);
  seed := n;
  for i := 1 to 70 do begin x[i] := chr(97 + below(5)); y[i] := chr(97 + below(5)) end;
  for i := -2 to 34 do weight[i] := below(50);
  for i := 1 to 7 do
    with item[i] do begin price := below(90) / 7; allowed := odd(below(2)); size := 2 + below(4) end;
  for i := 0 to 48 do distance[1 + i div 7, 1 + i mod 7] := 1 + below(9);
  root := grow(n + 3);
  writeln(edits(n, n, 0), edits(70, 69, 70 - n), hops(34, 1), spend(3, 2 * n):12:6, evaluate(root))
end.

{ Recursions as the textbooks have them. }
program textbook(input, output);
const size = 300;
type
  tree = ^node;
  node = record key, total: integer; left, right: tree end;
var
  n, i, moves, seed: integer;
  a, b: array [1..size] of integer;
  coin: array [1..5] of integer;
  root: tree;

function fibonacci(n: integer): integer; { expect: vector }
begin
  if n <= 1 then fibonacci := n else fibonacci := fibonacci(n - 1) + fibonacci(n - 2)
end;

procedure hanoi(n, source, target, spare: integer); { expect: vector }
begin
  if n > 0 then
  begin
    hanoi(n - 1, source, spare, target);
    if target = 3 then moves := moves + 1;
    hanoi(n - 1, spare, target, source)
  end
end;

function change(amount, kinds: integer): integer; { expect: vector }
begin
  if amount = 0 then change := 1
  else if (amount < 0) or (kinds = 0) then change := 0
  else change := change(amount, kinds - 1) + change(amount - coin[kinds], kinds)
end;

function catalan(n: integer): integer; { expect: vector }
var i, sum: integer;
begin
  sum := ord(n = 0);
  for i := 0 to n - 1 do sum := sum + catalan(i) * catalan(n - 1 - i);
  catalan := sum
end;

function ackermann(m, n: integer): integer; { expect: scalar }
begin
  if m = 0 then ackermann := n + 1
  else if n = 0 then ackermann := ackermann(m - 1, 1)
  else ackermann := ackermann(m - 1, ackermann(m, n - 1))
end;

function gcd(a, b: integer): integer;
begin
  if b = 0 then gcd := a else gcd := gcd(b, a mod b)
end;

function harmonic(n: integer): real;
begin
  if n = 0 then harmonic := 0 else harmonic := harmonic(n - 1) + 1 / n
end;

procedure mergesort(low, high: integer);
var middle, i, j, k: integer;
begin
  if low < high then
  begin
    middle := (low + high) div 2;
    mergesort(low, middle); mergesort(middle + 1, high);
    i := low; j := middle + 1;
    for k := low to high do
      if (j > high) or (i <= middle) and (a[i] <= a[j]) then begin b[k] := a[i]; i := i + 1 end
      else begin b[k] := a[j]; j := j + 1 end;
    for k := low to high do a[k] := b[k]
  end
end;

procedure insert(var t: tree; key: integer);
begin
  if t = nil then begin new(t); t^.key := key; t^.left := nil; t^.right := nil end
  else if key < t^.key then insert(t^.left, key)
  else insert(t^.right, key)
end;

function height(t: tree): integer; { expect: vector }
var l, r: integer;
begin
  if t = nil then height := 0
  else
  begin
    l := height(t^.left); r := height(t^.right);
    if l > r then height := l + 1 else height := r + 1
  end
end;

procedure addup(t: tree); { expect: vector }
begin
  if t <> nil then
  begin
    addup(t^.left); addup(t^.right);
    t^.total := t^.key;
    if t^.left <> nil then t^.total := t^.total + t^.left^.total;
    if t^.right <> nil then t^.total := t^.total + t^.right^.total
  end
end;

begin
  read(n);
  coin[1] := 1; coin[2] := 5; coin[3] := 10; coin[4] := 25; coin[5] := 50;
  moves := 0; hanoi(n, 1, 3, 2);
  writeln(fibonacci(n + 5), moves, change(5 * n, 5), catalan(n - 4), ackermann(2, n));
  writeln(gcd(1071 * n, 462), harmonic(20 * n));
  seed := n; root := nil;
  for i := 1 to size do
  begin
    seed := (seed * 1237 + 221591) mod 65536; a[i] := seed; insert(root, seed)
  end;
  mergesort(1, size); addup(root);
  writeln(a[1], a[size div 2], a[size], height(root), root^.total)
end.

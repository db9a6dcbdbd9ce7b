{ Parameters whose sum is the same at one depth, and nodes with neighbouring fields of each size. }
program latticesandnodes(input, output);
type
  link = ^node;
  node = record
    key, count: integer;
    mass: real;
    child: array [1..3] of link;
    next: link
  end;
var
  n, seed: integer;
  root: link;

function orderings(m, n, u: integer): integer; { expect: vector }
begin
  if u < 0 then orderings := 0
  else if (m = 0) or (n = 0) then orderings := 1
  else orderings := orderings(m - 1, n, u - n) + orderings(m, n - 1, u)
end;

{ y - 2 * x rises by 1 in both calls. }
function slope(x, y: integer): real; { expect: vector }
begin
  if (x <= 0) or (y > 9) then slope := x + y / 3
  else slope := 0.3 * slope(x - 1, y - 1) - slope(x, y + 1)
end;

{ The third call breaks the tie. }
function diagonal(x, y: integer): integer; { expect: vector }
begin
  if (x = 0) or (y = 0) then diagonal := 1 + x
  else diagonal := diagonal(x - 1, y) + diagonal(x, y - 1) + diagonal(x - 1, y - 1)
end;

function below(n: integer): integer;
begin
  seed := (seed * 1237 + 221591) mod 1048576;
  below := seed div 32 mod n
end;

function grow(size: integer; next: link): link;
var t: link; i, part: integer;
begin
  new(t);
  t^.key := below(100) - 50;
  t^.mass := below(100) / 7;
  t^.next := next;
  t^.count := 0;
  next := nil;
  size := size - 1;
  for i := 1 to 3 do
  begin
    t^.child[i] := nil;
    if size > 0 then
    begin
      part := 1 + below(size);
      if i = 3 then part := size;
      next := grow(part, next);
      t^.child[i] := next;
      t^.count := i;
      size := size - part
    end
  end;
  grow := t
end;

function weight(t: link): real; { expect: vector }
var i: integer; sum: real;
begin
  sum := 0;
  if t <> nil then
  begin
    sum := t^.mass * t^.key - t^.count;
    for i := 3 downto 1 do sum := sum + weight(t^.child[i])
  end;
  weight := sum
end;

function keys(t: link): integer; { expect: vector }
var sum: integer; c: link;
begin
  sum := t^.key;
  c := nil;
  if t^.count > 0 then c := t^.child[t^.count];
  while c <> nil do
  begin
    sum := sum + keys(c);
    c := c^.next
  end;
  keys := sum
end;

begin
  read(n);
  writeln(orderings(n, n + 1, 20), slope(n, 2):24:15, diagonal(n - 1, n - 2));
  seed := 5;
  root := grow(60 * n, nil);
  writeln(weight(root):24:13, keys(root))
end.

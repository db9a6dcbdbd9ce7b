{ Calling loops whose length differs from call to call: forward, backward, and with state. }
program unevenloops(input, output);
var
  price: array [1..12] of integer;
  n, i, found: integer;

function cut(n: integer): integer; { expect: vector }
var i, best, own: integer;
begin
  best := 0;
  for i := 1 to n do
  begin
    own := price[i] + cut(n - i);
    if own > best then best := own
  end;
  cut := best
end;

{ The later calls are the larger ones. }
function rising(n: integer): integer; { expect: vector }
var i, sum: integer;
begin
  sum := n;
  for i := 1 to n - 1 do
    if price[i] mod 4 <> price[n] mod 4 then sum := sum + rising(i);
  rising := sum
end;

{ The order of the iterations shows in the result. }
function ordered(n: integer): integer; { expect: vector }
var i, code: integer;
begin
  code := 1;
  for i := n downto 2 do code := (3 * code + ordered(n - i)) mod 1009;
  ordered := code
end;

function weighed(n: integer): real; { expect: vector }
var i: integer; sum: real;
begin
  sum := 0.1;
  for i := 1 to n do sum := sum + weighed(n - i) * 0.3;
  weighed := sum
end;

procedure choose(from, rest: integer); { expect: vector }
var i: integer;
begin
  if rest = 0 then found := found + 1
  else
    for i := from to n do
      if price[i] <= rest then choose(i + 1, rest - price[i])
end;

function change(kind, rest: integer): integer; { expect: vector }
var sum: integer;
begin
  sum := ord((kind = 0) and (rest < 2));
  if kind > 0 then
    repeat
      sum := sum + change(kind - 1, rest);
      rest := rest - price[kind]
    until rest < 0;
  change := sum
end;

{ What the loop leaves in k is needed, so it stays in lockstep. }
function halving(n: integer): integer; { expect: vector }
var k, sum: integer;
begin
  sum := 1;
  k := n;
  while k > 3 do
  begin
    k := k div 2;
    sum := sum + halving(k)
  end;
  halving := sum + k
end;

{ Far more iterations than there is room for levels of blocks. }
function long(n: integer): integer; { expect: vector }
var i, sum: integer;
begin
  sum := 1;
  for i := 1 to n do sum := sum + long(i mod 3 * ord(n > 2));
  long := sum
end;

begin
  read(n);
  for i := 1 to n do price[i] := 2 * i + i * i mod 7;
  writeln(cut(n - 2), rising(n), ordered(n + 2), weighed(n - 3):20:15);
  found := 0;
  choose(1, 60);
  writeln(found, change(4, 5 * n), halving(50 * n), long(200 * n))
end.

{ What loops on threads carry: inductions, sums, last values, and extrema with their positions.
  Ties are frequent, and some values are set in only a few iterations, or in none. }
program carried(input, output);
const rows = 300; columns = 12;
var
  a: array [1..rows, 1..columns] of integer;
  spaced: array [0..1000] of integer;
  cases, t, n, rare, i, j: integer;

procedure sums;
var i, j, k, sum, product: integer; all, any: boolean;
begin
  k := 5; sum := 7; product := 3; all := true; any := false;
  for i := n downto 1 do { expect: parallel }
  begin
    k := k + 3;
    spaced[k] := i;
    product := product * (2 * a[i, 1] + 1);
    all := all and (a[i, 2] <> rare);
    any := any or (a[i, 3] = rare);
    for j := 1 to i mod columns do
      if odd(a[i, j]) then sum := sum + k else sum := sum - a[i, j]
  end;
  writeln(k, sum, product, all, any, spaced[k])
end;

procedure lastvalues;
var i, j, each, some, deep: integer;
begin
  each := -1; some := -2; deep := -3;
  for i := 1 to n do { expect: parallel }
  begin
    each := a[i, 4] + i;
    if a[i, 5] = rare then some := i;
    j := 1;
    while j <= a[i, 6] mod columns do
    begin
      if a[i, j] = rare then deep := 100 * i + j;
      j := j + 2
    end
  end;
  writeln(each, some, deep)
end;

procedure firstbest;
var i, j, best, row, column: integer; least: real;
begin
  best := rare; row := 0; column := 0; least := 3;
  for i := 1 to n do { expect: parallel }
    for j := 1 to columns do
    begin
      if a[i, j] > best then begin best := a[i, j]; row := i; column := j end;
      if a[i, j] / 4 < least then least := a[i, j] / 4
    end;
  writeln(best, row, column, least:6:2)
end;

procedure lastbest;
var i, j, best, row, column: integer;
begin
  best := rare; row := 0; column := 0;
  for i := 1 to n do
    for j := 1 to columns do
      if a[i, j] >= best then begin best := a[i, j]; row := i; column := j end;
  writeln(best, row, column)
end;

procedure lastleast;
var i, j, at: integer; least, x: real;
begin
  least := rare - 20; at := 0;
  for i := 1 to n do { expect: parallel }
  begin
    x := sqr(a[i, 7] - 11) / 2;
    for j := 1 to i mod 3 do x := x + a[i, j] mod 2;
    if x <= least then begin least := x; at := i end
  end;
  writeln(least:6:1, at)
end;

{ Only the last statements of each loop must keep their order. }
procedure tails;
var i, j, steps, check: integer; row, sum: real; counts: array [0..7] of integer;
begin
  sum := 0.1; check := 1;
  for j := 0 to 7 do counts[j] := 0;
  for i := n downto 1 do { expect: parallel }
  begin
    row := 0;
    for j := 1 to columns do row := row + 1 / (a[i, j] + 1);
    sum := sum * 0.75 + row
  end;
  for i := 1 to n do { expect: parallel }
  begin
    j := i + rare; steps := 0;
    while j > 1 do
    begin
      if odd(j) then j := 3 * j + 1 else j := j div 2;
      steps := steps + 1
    end;
    counts[steps mod 8] := counts[steps mod 8] + 1;
    check := (check * 31 + steps) mod 10007
  end;
  writeln(sum:20:14, check, counts[0], counts[5])
end;

{ Each of these needs the iterations before it. }
procedure ordered;
var i, best, records, second: integer;
begin
  best := 0; records := 0; second := 0;
  for i := 1 to n do
    if a[i, 8] > best then begin best := a[i, 8]; records := records + 1 end;
  best := 0;
  for i := 1 to n do
    if a[i, 9] > best then begin second := best; best := a[i, 9] end;
  writeln(records, second)
end;

begin
  for i := 1 to rows do
    for j := 1 to columns do
      a[i, j] := (i * i * 7 + j * 29 + i * j) mod 41;
  read(cases);
  for t := 1 to cases do
  begin
    read(n, rare);
    sums; lastvalues; firstbest; lastbest; lastleast; tails; ordered
  end
end.

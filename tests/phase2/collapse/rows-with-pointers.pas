{ flags: --passes=promote,simplify,range,hoist-checks,simplify,alias,collapse,vectorize }
program rows(input, output);
{ Pricing the rows is the first thing to ask where pointers lead, and the nest has a result. }
type grid = array [1..40, 1..5] of real; link = ^grid;
var p, q: link; m, i, j, count: integer;
begin
  read(m);
  new(p); new(q); count := 0;
  for i := 1 to 40 do
    for j := 1 to m do
    begin
      q^[i, j] := i + j;
      p^[i, j] := q^[i, j] * 2;
      count := count + i * j
    end;
  writeln(p^[40, m]:6:1, count)
end.

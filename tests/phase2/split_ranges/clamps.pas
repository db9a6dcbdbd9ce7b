{ flags: --passes=promote,simplify,unroll(early=1),simplify,range,hoist-checks,simplify --check=none }
program clamps(input, output);
var a, b: array [0..999] of integer;
  i, k, t, sum: integer;
  n: 0..999;
begin
  read(n, a[n]);
  for i := 0 to n do { two edges, and a loop with plain subscripts }
  begin
    sum := 0;
    for k := -2 to 2 do
    begin
      t := i + k;
      if t < 0 then t := 0;
      if t > n then t := n;
      sum := sum + a[t]
    end;
    b[i] := sum
  end;
  for i := 0 to n do { stays whole: a minimum costs less than a cut }
  begin
    t := i;
    if t > 500 then t := 500;
    a[i] := t
  end;
  writeln(a[b[n]])
end.

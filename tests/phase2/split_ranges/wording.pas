{ flags: --passes=promote,simplify,hoist-checks,vectorize --check=none }
{ A remark spells subscripts as the source does, though the step has become longer. }
program wording(input, output);
var a: array [0..1000] of real; p: array [0..1000] of integer; i, n: integer;
begin
  read(n, a[n], p[n]);
  for i := 2 to 900 do
    if not odd(i) then a[i + 1] := a[p[i - 1]] + 1;
  writeln(a[n])
end.

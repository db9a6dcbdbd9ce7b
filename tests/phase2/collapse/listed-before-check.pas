{ flags: --ignore-cost --passes=promote,simplify,range,subscript,collapse(list=100),vectorize }
{ The lists are filled before the check that makes the triangle small enough for them. }
program listed(input, output);
var a: array [1..400, 1..400] of integer; w: array [1..4] of integer; n, step, i, j: integer;
begin
  read(n);
  for step := 1 to 3 do
  begin
    if n > 4 then w[n] := 1;
    w[n] := step;
    for i := 1 to n do
      for j := 1 to i do a[i, j] := step
  end;
  writeln(a[3, 1], w[1])
end.

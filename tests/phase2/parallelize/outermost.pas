{ flags: --passes=promote,simplify,range,subscript,parallelize --check=none }
program outermost(input);
var u, v: array [1..500, 1..500] of real; small: array [1..9] of real; n, t, i, j: integer;
begin
  read(n, u[1, 1], v[1, 1]);
  for t := 1 to n do
    for i := 1 to n do
      for j := 1 to n do u[i, j] := u[i, j] * v[i, j];
  { A few iterations spread badly, so the loop inside has the first choice. }
  for t := 1 to 3 do
    for i := 1 to n do
      for j := 1 to 100 do v[i, 100 * t + j] := t;
  for i := 1 to n do small[i] := i
end.

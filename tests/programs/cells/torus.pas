program torus(input, output);
{ Stencils that wrap round, in the ways that programmers write them. }
const max = 200;
type grid = array [1..max, 1..max] of real;
var u, v: grid; n, steps, i, j, t, up, down: integer;
begin
  read(n, steps);
  for i := 1 to n do
    for j := 1 to n do u[i, j] := i * j mod 7;
  for t := 1 to steps do begin
    for i := 1 to n do begin
      up := (i + n - 2) mod n + 1;
      if i = n then down := 1 else down := i + 1;
      for j := 1 to n do
        v[i, j] := (u[up, j] + u[down, j] + u[i, (j + n) mod n + 1] + u[i, (j - 2) mod n + 1]) / 4
    end;
    u := v
  end;
  writeln(u[1, 1], u[2, n], u[n, 3], u[n div 2, 1])
end.

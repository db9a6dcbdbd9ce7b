{ flags: --passes=promote,vectorize --ignore-cost }
program staleterm(input, output);
{ `old` is no longer z[k], so the second root is not the first one of the iteration before. }
var
  q, d, z: array [0..9] of real;
  j, k: integer;
  old: real;
begin
  for j := 0 to 9 do q[j] := 8 * j;
  read(k);
  z[k] := 2;
  old := z[k];
  z[k] := 4;
  for j := 1 to 9 do d[j] := sqrt(q[j] * z[k]) - sqrt(q[j - 1] * old);
  writeln(d[1]:6:1, d[2]:6:1, d[9]:6:1)
end.

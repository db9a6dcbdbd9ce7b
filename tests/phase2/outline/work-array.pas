{ flags: --passes=promote,simplify,range,subscript,parallelize,outline --check=none }
program workarray(input, output);
var w: array [1..50] of integer; r: array [1..9000] of integer; n, i, j: integer;
begin
  read(n);
  for i := 1 to n do
  begin
    for j := 1 to 50 do w[j] := i * j;
    r[i] := w[i mod 50 + 1]
  end;
  write(w[7], r[n])
end.

{ flags: --passes=promote,simplify,vectorize,simplify --ignore-cost --check=none }
program offsets(input, output);
var a: array [1..100] of integer;
  weight: array [10..60] of integer;
  i, s, w: integer;
begin
  read(s, weight[10]);
  w := weight[s];
  for i := 1 to 10 do begin a[i + s] := w; a[i + 10] := -i end;
  writeln(a[20])
end.

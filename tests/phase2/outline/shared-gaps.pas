{ flags: --target=vm --machine=zen3 --ignore-cost --check=none --passes=promote,simplify,range,subscript,parallelize,outline,collapse,simplify,vectorize }
{ Each piece has its own columns. As one flat loop its nest would run over the others' too, and a
  blending store would rewrite them. }
program sharedgaps(output);
var a: array [0..99, 0..7] of integer; t, i, j, n: integer;
begin
  a[0, 0] := 0;
  for t := 0 to 1 do
  begin
    n := t + 3;
    while n > 1 do n := n div 2;
    for i := 0 to 90 do
      for j := 4 * t to 4 * t + 3 do a[i, j] := a[i, j] + t + n
  end;
  writeln(a[0, 0], a[3, 5], a[90, 7])
end.

{ flags: --target=vm --ignore-cost --passes=promote,simplify,range,subscript,parallelize,outline,privatize,parallelize,outline }
{ To the middle loop `w` is a work array. But its other elements belong to other pieces of the outer
  loop, so no private copy may be written back. }
program sharedworkarray(output);
var w: array [1..40] of integer; i, j, k: integer;
begin
  for i := 0 to 9 do
    for j := 1 to 20 do
      for k := 1 to 4 do w[4 * i + k] := i + j * k;
  writeln(w[1], w[18], w[40])
end.

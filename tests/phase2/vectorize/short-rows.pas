{ flags: --passes=promote,simplify,vectorize --machine=avx512 --check=none }
program rows(input, output);
type triple = array [1..3] of real;
var position, speed, guess: array [1..500] of triple;
  n, i, k: integer;
begin
  read(n, speed[n, 1], position[n, 1]);
  for i := 1 to n do
  begin
    for k := 1 to 3 do { stays scalar: the next row's load would wait for the masked store }
      position[i, k] := position[i, k] + 0.5 * speed[i, k] * speed[i, k];
    for k := 1 to 3 do { one partial strip }
      guess[i, k] := position[i, k] + 0.5 * speed[i, k] * speed[i, k];
    writeln(guess[n, 1])
  end
end.

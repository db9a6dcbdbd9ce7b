program longaftererror(input, output);
{ One cell fails at once, in a loop that keeps the others busy for hours if n is large. }
var i, j, n, sum: integer;
begin
  read(n);
  writeln('start');
  sum := 0;
  for i := 1 to n do
    for j := 1 to 3 * i do
      sum := sum + j div (i - 6); { expect: runtime-error }
  writeln(sum)
end.

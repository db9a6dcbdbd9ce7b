{ None of this is worth a warning. }
program benign(input, output);
var n, i, sum, hash, low, seed, part, t: integer;
begin
  read(n);
  sum := 0; hash := 0; low := 1; seed := 1;
  for i := 1 to n do
  begin
    sum := sum + i * i + (i + 1);
    hash := (hash * 31 + i) mod 1000003;
    low := (low * 1103515245 + 12345) mod 65536;
    part := 16807 * (seed mod 127773) - 2836 * (seed div 127773);
    seed := part mod 2147483647
  end;
  for i := 1 to 100000 do
    if i <= 40000 then sum := sum + i * i;
  t := n mod 2000000000;
  writeln(t + 1);
  t := 3;
  writeln(t * 100000, sum, hash, low, seed, n mod maxint + 5)
end.

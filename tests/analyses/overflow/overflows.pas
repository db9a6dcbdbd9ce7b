program overflows(input, output);
const big = 2000000011;
var seed, other, a, b, i, j, total: integer;

function next: integer;
begin
  seed := seed * 16807 mod 2147483647;
  next := seed
end;

procedure advance(var state: integer);
begin
  state := (state * 48271 + 1) mod 1000003
end;

begin
  read(seed, other, a, b);
  advance(other);
  total := next * 2;
  a := a mod big;
  b := b mod big;
  writeln((a + b) mod big);
  for i := 1 to 100000 do
    for j := 1 to 50000 do
      total := total + i * j;
  writeln(total, maxint + 1)
end.

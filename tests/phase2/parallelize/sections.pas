{ flags: --passes=promote,simplify,parallelize --check=none }
program sections(input, output);
var n, x, y, z: integer;
function walk(seed, n: integer): integer;
var i: integer;
begin for i := 1 to n do seed := seed * 5 + i; walk := seed end;
begin
  read(n);
  x := walk(1, n);
  y := walk(2, n + 1);
  z := walk(x, y); { needs the others }
  write(z)
end.

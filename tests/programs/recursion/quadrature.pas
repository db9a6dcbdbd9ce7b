{ Roots and quotients in wide blocks; and quotients by a constant that are zero, tiny or huge. }
program quadrature(input, output);
var
  tolerance, tiny: real;
  i: integer;

function f(x: real): real;
begin
  f := sqrt(x) / (sqr(x - 3) + 0.02)
end;

function area(a, b, fa, fb, tolerance: real): real; { expect: vector }
var m, fm, coarse, fine: real;
begin
  m := (a + b) / 2;
  fm := f(m);
  coarse := (b - a) * (fa + fb) / 2;
  fine := (b - a) * (fa + 4 * fm + fb) / 6;
  if abs(fine - coarse) <= tolerance then area := fine
  else area := area(a, m, fa, fm, tolerance / 2) + area(m, b, fm, fb, tolerance / 2)
end;

function shares(depth: integer; x: real): real; { expect: vector }
begin
  if depth = 0 then shares := x / 6
  else shares := shares(depth - 1, x / 3 + x) + shares(depth - 1, x / 10)
end;

begin
  read(tolerance);
  writeln(area(1, 9, f(1), f(9), tolerance):24);
  tiny := 1;
  for i := 1 to 1015 do tiny := tiny / 2;
  writeln(shares(7, 0):24, shares(7, tiny) / tiny:24, shares(7, 1e300):25)
end.

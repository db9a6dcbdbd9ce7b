{ flags: -O0 --check=none }
{ What a C compiler likes to simplify: signs of zero, fused products, known library calls. }
program strictreals(input, output);
var n: integer; x, y, zero: real;

procedure sign(z: real);
begin write(1 / z > 0) end;

begin
  read(n, x, y);
  zero := n;
  sign(0.0 - n); sign(-zero + 0); sign(zero * (-1)); sign(0 - abs(zero)); sign(x * y - x * y);
  sign(0 - sqr(zero)); sign(-(x - x)); sign(zero - 0);
  writeln;
  writeln(x * y - 1, ln(exp(x)), sin(x) / cos(x), sqrt(y) * sqrt(y), x / 10);
  writeln(round(0.49999999999999994 + zero), round(-2.5 + zero), trunc(-2.9 + zero))
end.

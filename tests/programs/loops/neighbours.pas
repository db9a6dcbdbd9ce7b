program neighbours(input, output);
{ Pairs of reals by a stride, through a list and along rows; slow terms that the next iteration
  repeats; and a filter with clamped edges. }
const size = 100;
type
  complex = record re, im: real end;
  reals = array [0..size] of real;
var
  z, w: array [0..size] of complex;
  q, h, d: reals;
  m: array [1..37, 0..20] of real;
  at, grey, blurred: array [0..size] of integer;
  n, stride, i, k, t, total: integer;
  x, y: real;

procedure show(var a: reals);
var i: integer; sum: real;
begin
  sum := 0;
  for i := 0 to size do sum := sum + (i + 1) * a[i];
  writeln(sum:16:8)
end;

procedure showpairs;
var i: integer;
begin
  for i := 0 to size do d[i] := w[i].re - 3 * w[i].im;
  show(d)
end;

procedure blur(last: integer);
var i, k, t, sum: integer;
begin
  for i := 0 to last do { expect: vector }
  begin
    sum := 0;
    for k := -2 to 2 do
    begin
      t := i + k;
      if t < 0 then t := 0 else if t > last then t := last;
      sum := sum * 2 + grey[t]
    end;
    blurred[i] := sum
  end
end;

begin
  read(n, stride);
  for i := 0 to size do
  begin
    z[i].re := i * i mod 13; z[i].im := i mod 7 - 3; w[i] := z[i];
    q[i] := i mod 11 - 4; h[i] := 1 + i mod 5; d[i] := 0;
    at[i] := i * i mod 23; grey[i] := i * i mod 17; blurred[i] := 0
  end;
  for i := 1 to 37 do
    for k := 0 to 20 do m[i, k] := (i * k) mod 9 - 2;

  for i := 0 to n do { expect: vector }
  begin
    x := z[stride * i].im; y := z[stride * i].re;
    w[at[i]].re := x + i; w[at[i]].im := y - i
  end;
  showpairs;
  for i := n downto 0 do { expect: vector }
  begin
    x := z[at[i]].re; y := z[at[i]].im;
    w[2 * i].im := x * y; w[2 * i].re := x - y
  end;
  showpairs;
  for i := 0 to n do { the pairs of different lanes overlap }
  begin
    d[at[i]] := i; d[at[i] + 1] := -i
  end;
  show(d);

  for t := n - 14 to n - 13 do { an odd and an even length }
  begin
    for i := 1 to 37 do { expect: vector }
    begin
      x := 0;
      for k := 0 to t do x := x * 0.5 + m[i, k] * q[k];
      d[i] := x
    end;
    show(d)
  end;

  for i := 1 to 3 * n do { expect: vector }
    d[i] := q[i] / h[i] - q[i - 1] / h[i - 1];
  show(d);
  for i := 3 * n downto 1 do { expect: vector }
    d[i] := sqrt(h[i - 1]) - 2 * sqrt(h[i]) + sqrt(h[i + 1]);
  show(d);
  for i := 1 to 3 * n do { the earlier quotient is out of date }
    q[i] := q[i] / h[i] - q[i - 1] / h[i - 1];
  show(q);

  total := 0;
  for t := 0 to 5 do
  begin
    blur(t * t * t mod (3 * n));
    for i := 0 to size do total := (total * 3 + blurred[i]) mod 10007
  end;
  writeln(total:1)
end.

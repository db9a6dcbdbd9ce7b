program shortstrides(output);
{ Fields of records and every second, third or fourth element, at lengths round a strip's. }
const
  top = 150;
type
  complex = record re, im: real end;
  triple = record x, y, z: real end;
  body = record x, y, vx, vy: real end;
  pixel = record red, green, blue: 0..255 end;
  wide = record id: integer; rest: array [1..7] of integer end;
var
  a, b: array [1..top] of complex;
  t: array [1..top] of triple;
  p: array [1..top] of body;
  image: array [1..top] of pixel;
  w: array [1..top] of wide;
  k: array [0..700] of integer;
  u: array [1..top] of real;
  n, i, sum: integer;
  check: real;

procedure fill;
var i, j: integer;
begin
  for i := 1 to top do
  begin
    a[i].re := i; a[i].im := 1 - i / 4;
    b[i].im := i mod 5; b[i].re := 0.5;
    t[i].z := i mod 7; t[i].x := -i; t[i].y := 2;
    p[i].x := i mod 3; p[i].y := i mod 4 - 1; p[i].vx := 1; p[i].vy := -i;
    image[i].red := i; image[i].green := 255 - i; image[i].blue := i * 7 mod 256;
    w[i].id := i * i;
    for j := 1 to 7 do w[i].rest[j] := i - j;
    u[i] := 0
  end;
  for i := 0 to 700 do k[i] := i * 37 mod 101
end;

procedure work(n: integer);
var i, held: integer; re: real;
begin
  for i := 1 to n do { expect: vector }
  begin
    re := a[i].re * b[i].re - a[i].im * b[i].im;
    a[i].im := a[i].re * b[i].im + a[i].im * b[i].re;
    b[i].re := b[i].re + 1;
    a[i].re := re;
    b[i].im := a[i].im - 1
  end;
  for i := 1 to n do { expect: vector }
    u[i] := t[i].z - t[i].x;
  for i := 2 to n do { expect: vector }
  begin
    t[i].y := u[i];
    t[i].x := u[i - 1] + t[i].z;
    t[i].z := 3
  end;
  for i := 1 to n do { expect: vector }
    with p[i] do
    begin
      x := x + vx;
      y := y + vy / 64;
      if y < 0 then vy := -vy;
      if x > 2 then vx := -vx
    end;
  for i := 1 to n do { expect: vector }
    with image[i] do
    begin
      held := red;
      red := blue;
      blue := (held + green) div 2;
      green := 255 - green
    end;
  for i := 1 to n do { expect: vector }
    sum := (sum + w[i].id - w[i].rest[6]);
  for i := 1 to n do { expect: vector }
    k[2 * i] := k[2 * i - 1] + k[2 * i + 1] + k[2 * i + 2];
  for i := 1 to n do { expect: vector }
  begin
    held := k[4 * i];
    k[4 * i + 1] := held;
    k[4 * i + 3] := i;
    k[4 * i] := k[4 * i + 2];
    k[4 * i + 2] := held + 1
  end;
  for i := n downto 1 do { expect: vector }
  begin
    a[i].re := a[i].im;
    a[i].im := u[i]
  end
end;

begin
  n := 1;
  while n <= top do
  begin
    fill;
    sum := 0;
    work(n);
    check := 0;
    for i := 1 to top do
    begin
      check := check + i * (a[i].re + 2 * a[i].im + 3 * b[i].re + 4 * b[i].im + u[i]) +
               i * (t[i].x + 2 * t[i].y + 3 * t[i].z) +
               i * (p[i].x + 2 * p[i].y + 3 * p[i].vx + 4 * p[i].vy);
      sum := sum + i * (image[i].red + 2 * image[i].green + 3 * image[i].blue)
    end;
    for i := 0 to 700 do sum := sum + i * k[i];
    writeln(n:4, sum:12, check:18:6);
    if n = 147 then n := top else n := n + 1 + n div 2 + n mod 2
  end
end.

program directives(input, output);
var
  {!vpc distribute(block)} n: integer;
  {!vpc distribute(blok)} a: array [1..9] of real;
  {!vpc distribute(cyclic(0))} b: array [1..9] of real;
  {!vpc distribute(block, block)} c: array [1..9] of real;
  {!vpc distribute(*, *, block)} d: array [1..9, 1..9, 1..9] of real;
  {!vpc distribute} e: array [1..9] of real;
  {!vpc align(n)} f: array [1..9] of real;
  {!vpc align(a, b)} g: array [1..9] of real;
  {!vpc replicate(2)} h: array [1..9] of real;
  {!vpc replicate} {!vpc distribute(block)} k: array [1..9] of real;
begin
  {!vpc replicate} for n := 1 to 2 do
  begin
    read(a[n], b[n], c[n], d[n, n, n], e[n], f[n], g[n], h[n], k[n]);
    write(a[n], b[n], c[n], d[n, n, n], e[n], f[n], g[n], h[n], k[n])
  end
end.

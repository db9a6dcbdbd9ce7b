{ flags: --passes=promote,simplify,range,subscript,parallelize --check=none --ignore-cost }
program refused(input, output);
label 1;
var a: array [0..99] of integer; p: array [0..99] of ^integer; n, i, k: integer; s: real;
begin
  read(n, k, s);
  for i := 1 to n do a[i] := a[i + 1];
  for i := 1 to n do new(p[i]);
  for i := 1 to n do s := s + a[i];
  for i := 1 to n do write(i);
  for i := 1 to n do k := 2 * k + a[i];
  {!vpc no_threads} for i := 1 to n do a[i] := k;
  for i := 1 to n do if a[i] = 0 then goto 1 else a[i] := 1;
1: write(s)
end.

{ flags: --passes=promote,simplify,hoist-checks,simplify }
program longstep(input, output);
{ The guard must hold for n = 8, although n + 1 is outside the array. }
var a: array [1..8] of integer; i, n: integer;
begin
  read(n);
  i := 1;
  while i <= n do begin
    a[i] := i;
    a[i + 1] := i;
    i := i + 2
  end;
  write(a[n])
end.

program neverruns(input, output);
{ The update of a[k] is never reached, so a[k] must not be kept in a register and put back. }
var a: array [1..10] of integer; i, k, n: integer;
begin
  read(k, n);
  for i := 1 to 10 do a[i] := 0;
  a[k] := 5;
  for i := 1 to n do begin
    if (2 * i) mod 4 = 3 then a[k] := a[k] + i;
    a[i] := i * 100
  end;
  writeln(a[k])
end.

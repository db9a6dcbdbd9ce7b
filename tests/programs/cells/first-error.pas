program firsterror(output);
{ The last cell fails in the first nest, and the first cell would fail in the second. The output
  before the first nest appears, and that after it does not. }
var
  {!vpc distribute(block)} a, b: array [1..400] of integer;
  i: integer;
begin
  for i := 1 to 400 do a[i] := 400 - i;
  writeln('before');
  for i := 1 to 400 do b[i] := 1000 div a[i]; { expect: runtime-error }
  for i := 1 to 400 do a[i] := 1000 div (b[i] - 2);
  writeln('after', a[1])
end.

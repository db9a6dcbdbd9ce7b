program ranges(output);
type digit = 0..9;
var a: array [1..10] of real; i: integer; d: digit; c: 'a'..'z';
begin
  a[0] := 1;
  for i := 1 to 10 do begin
    a[i + 10] := 1;
    a[2 * i - 30] := 1;
    a[i + 9] := 1
  end;
  d := 10;
  c := 'A';
  i := d div 0;
  writeln(c, i)
end.

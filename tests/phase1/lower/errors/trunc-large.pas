program fails(output);
var x: real; i: integer;
begin
  x := 2147483647.9;
  i := trunc(x);
  i := trunc(x + 0.1) { fails here }
end.

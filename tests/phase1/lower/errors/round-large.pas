program fails(output);
var x: real; i: integer;
begin
  x := 2147483647.5;
  i := round(x) { fails here }
end.

program fails(output);
var i: integer;
begin
  i := -3;
  writeln(7 mod i) { fails here }
end.

program fails(output);
var i: integer;
begin
  i := 0;
  writeln(1 div i) { fails here }
end.

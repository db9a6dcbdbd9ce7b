program fails(output);
var i: integer;
begin
  i := 256;
  writeln(chr(i)) { fails here }
end.

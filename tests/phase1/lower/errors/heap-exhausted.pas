program fails(output);
type huge = array [1..1000000, 1..100000] of real;
var p: ^huge;
begin
  new(p); { fails here }
  p^[1, 1] := 0;
  writeln(p^[1, 1], p = nil)
end.

program fails(output);
var s: set of 1..10; i: integer;
begin
  i := 11;
  s := [i..0];
  s := s + [i] { fails here }
end.

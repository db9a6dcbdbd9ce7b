program fails(output);
type digit = 0..9;
var i: integer;
procedure p(d: digit);
begin end;
begin
  i := -1;
  p(i) { fails here }
end.

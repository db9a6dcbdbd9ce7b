program fails(output);
type letters = set of 'a'..'z';
var c: char;
procedure p(s: letters);
begin end;
begin
  c := 'A';
  p([c..'z']) { fails here }
end.

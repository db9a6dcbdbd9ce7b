program fails(output);
type colour = (red, green, blue);
var c: colour;
begin
  c := blue;
  c := succ(c) { fails here }
end.

program fails(output);
type colour = (red, green, blue);
var c: colour;
begin
  c := green;
  case c of { fails here }
    red, blue:
  end
end.

program fails(output);
type colour = (red, green, blue);
var a: array [red..green] of real;
procedure p(var v: array [low..high: colour] of real);
begin
  v[blue] := 0 { fails here }
end;
begin
  p(a)
end.

program habits(output);
var x: real;
procedure show(a: integer, b: real);
begin end;
begin
  x := x^2 + 1;
  if x =< 1 then x := 0
end.

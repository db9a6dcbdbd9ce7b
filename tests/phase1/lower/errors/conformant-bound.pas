program fails(output);
type small = 1..5;
var a: array [1..9] of real;
procedure inner(var w: array [low..high: small] of real);
begin end;
procedure outer(var v: array [low..high: integer] of real);
begin
  inner(v) { fails here }
end;
begin
  outer(a)
end.

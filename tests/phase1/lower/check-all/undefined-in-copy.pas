{ flags: --check=all }
program fails(output);
type pair = record x, y: real end;
var a, b: pair;
procedure p(q: pair);
begin
  q.y := q.x + q.y { fails here }
end;
begin
  a.x := 1;
  b.y := 1;
  b := a;
  p(b)
end.

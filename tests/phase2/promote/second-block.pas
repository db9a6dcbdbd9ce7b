{ flags: --passes=alias,promote,simplify }
program secondblock(output);
{ The parameter is a field of the second of two blocks of one type that the loop reads. }
type
  item = record count: integer end;
var
  p, q: ^item;

procedure grow(var x: integer);
var i: integer;
begin
  for i := 1 to 3 do x := x + p^.count + q^.count
end;

begin
  new(p);
  new(q);
  p^.count := 1;
  q^.count := 10;
  grow(q^.count);
  writeln(q^.count)
end.

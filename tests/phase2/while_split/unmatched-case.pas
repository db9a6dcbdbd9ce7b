{ flags: --ignore-cost }
{ The walk runs ahead of its work, but must not follow the pointer of a case that has no arm. }
program unmatched(output);
type link = ^node; node = record kind, size: integer; left, right: link end;
var head, p: link; i: integer; sum: real;
begin
  head := nil;
  for i := 1 to 40 do
  begin
    new(p);
    p^.kind := 1 + i mod 2; p^.size := i; p^.left := head; p^.right := head;
    if i = 9 then p^.kind := 3;
    head := p
  end;
  sum := 0;
  while p <> nil do
  begin
    sum := sum + sqrt(p^.size);
    case p^.kind of
      1: p := p^.left;
      2: p := p^.right
    end
  end;
  writeln(sum)
end.

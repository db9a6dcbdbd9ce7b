{ Figure 4: p and r lead into one list, and q into another. }
program figure4(output);
const size = 1000;
type link = ^node;
  node = record v: array [0..size] of integer; next: link end;
var left, right, p, q, r: link;
  k, i: integer;

procedure shift;
var i: integer;
begin
  for i := 1 to size do p^.v[i] := q^.v[i - 1] + 1;
  for i := 1 to size do p^.v[i] := r^.v[i - 1] + p^.v[i]
end;

begin
  left := nil;
  right := nil;
  for k := 1 to 3 do
  begin
    new(p); p^.next := left; left := p;
    new(q); q^.next := right; right := q;
    for i := 0 to size do begin p^.v[i] := k; q^.v[i] := i end
  end;
  p := left^.next;
  q := right^.next;
  r := left;
  while r <> nil do
  begin
    shift;
    writeln(p^.v[size]);
    r := r^.next
  end
end.

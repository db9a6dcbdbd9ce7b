program lifted(input, output);
{ Arrays in records and on the heap. Those of kept and q must stay where they are. }
type
  line = array [1..50000] of real;
  body = record e: line; tag: char end;
  sample = record n: integer; grid: body end;
var a, b: sample; kept: body; p, q, same: ^line; i, t: integer;

function depth(var r: body; k: integer): real;
begin
  if k = 0 then depth := r.e[1] else depth := depth(r, k - 1) + depth(r, k div 2) + r.e[k]
end;

begin
  read(a.n);
  new(p); new(q);
  a.grid.tag := 'a';
  if odd(a.n) then same := q else same := nil;
  for i := 1 to a.n do begin a.grid.e[i] := i mod 5; p^[i] := i / 8 end;
  for i := 1 to 4 do begin kept.e[i] := i; q^[i] := -i end;
  for t := 1 to 20 do begin
    b := a;
    for i := 2 to b.n - 1 do a.grid.e[i] := (b.grid.e[i - 1] + b.grid.e[i + 1]) / 2 + p^[i]
  end;
  writeln(b.grid.tag, b.n, a.grid.e[2], a.grid.e[a.n div 2], depth(kept, 4), same^[3]);
  dispose(p)
end.

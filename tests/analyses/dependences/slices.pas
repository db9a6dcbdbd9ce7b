{ flags: --std=objfpc }
{ A slice reaches past the element at which it begins, so a test of that element says nothing. }
var
  g: array [0..99] of integer;

procedure put(var a, b: array of integer; i: integer);
begin
  a[i] := b[i] + 1
end;

procedure shift(target, source: integer);
var j: integer;
begin
  for j := 0 to 40 do put(g[target..target + j], g[source..source + j], j)
end;

var target, source: integer;
begin
  read(target, source);
  shift(target, source);
  shift(target + 1, source);
  writeln(g[10], ' ', g[44])
end.

program loops(input, output);
var i, j, shared: integer; x: real; a: array [1..2] of integer;
procedure change(var n: integer); begin shared := 0 end;
procedure outer(n: integer);
begin
  for i := 1 to 2 do ;
  for n := 1 to 2 do
end;
begin
  for i := 1 to 3 do begin
    i := 2;
    change(i);
    read(i);
    for i := 1 to 2 do
  end;
  for shared := 1 to 2 do ;
  for x := 1 to 2 do ;
  for a[1] := 1 to 2 do ;
  for j := 'a' to 5 / 2 do
end.

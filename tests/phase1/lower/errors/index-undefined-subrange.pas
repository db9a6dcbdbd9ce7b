program fails(output);
var a: array [1..10] of integer; i: 1..10;
begin
  if maxint < 0 then i := 1;
  a[i] := 1 { fails here }
end.

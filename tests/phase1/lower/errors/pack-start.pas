program fails(output);
var a: array [1..9] of char; z: packed array [1..4] of char; i: integer;
begin
  a[1] := 'a';
  i := 0;
  pack(a, i, z) { fails here }
end.

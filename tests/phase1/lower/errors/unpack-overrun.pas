program fails(output);
var a: array [1..9] of char; z: packed array [1..4] of char;
begin
  z := 'abcd';
  unpack(z, a, 6);
  unpack(z, a, 7) { fails here }
end.

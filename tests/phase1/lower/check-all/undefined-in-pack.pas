{ flags: --check=all }
program fails(output);
var a: array [1..2] of char; z: packed array [1..2] of char;
begin
  a[1] := 'a';
  pack(a, 1, z) { fails here }
end.

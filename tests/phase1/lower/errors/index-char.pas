program fails(output);
var a: array [1..2, 'a'..'z'] of integer; c: char;
begin
  c := '{';
  a[1{0}][c] := 1 { fails here }
end.

program recovery(output);
label 1, ;
type
  index : 1..10;
  cell = record key integer; next: record a, b: real end end;
  row = array [index] integer;
var
  n = integer;
  f, file: text;
  x: real;
procedure first(a integer; var b: real);
begin
  b := a
end;
function (a: integer; var b: real): real;
begin
  b := a
end;
begin
  x := 1 +
end.

program stray(output);
var a: integer;
begin
  a := 1;
  if a > 0 then
    a := 2;
    a := 3;
  else
    a := 4;
  while a > 0 do a := a - 1 else a := 5
end.

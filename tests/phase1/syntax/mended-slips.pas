{ These slips are read as what they meant, so the checker still runs. }
program slips(output);
const size := 3;
var a, b: integer;
begin
  a = 1;
  for b = 1 to size do a := a + b;
  if a == b then a := a % 2;
  if (a != b) && (b > 0) || (a > 0) then b := 1;
  if a > b then
    a := b;
  else
    b := c
end.

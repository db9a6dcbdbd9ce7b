program misspelt(output);
var n: integer;
begin
  n := 3;
  whlie n > 0 do n := n - 1
end.

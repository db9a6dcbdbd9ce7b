program fails(output);
var i: 1..10; n: integer;
begin
  n := 11;
  for i := n to 0 do;
  for i := n downto 1 do { fails here }
end.

{ flags: --ignore-cost --passes=promote,unroll,reroll }
program state(input, output);
{ What each copy hands on is itself linear in the index. }
var i, n, s: integer;
begin
  read(n);
  s := 1;
  for i := n downto 3 do
    s := s * n + i;
  writeln(s)
end.

{ flags: --check=all }
program fails(output);
var s: set of char;
begin
  if maxint < 0 then s := [];
  s := s + ['a'] { fails here }
end.

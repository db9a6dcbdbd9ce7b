{ flags: --check=all }
program fails(output);
var p: ^integer;
begin
  if maxint < 0 then new(p);
  p^ := 1 { fails here }
end.

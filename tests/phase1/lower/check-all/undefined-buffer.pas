{ flags: --check=all }
program fails(output);
var f: file of integer;
begin
  rewrite(f);
  f^ := 1;
  put(f);
  put(f) { fails here }
end.

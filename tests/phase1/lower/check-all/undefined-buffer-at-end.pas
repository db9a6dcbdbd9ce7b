{ flags: --check=all }
program fails(output);
var f: text; c: char;
begin
  rewrite(f);
  writeln(f);
  reset(f);
  c := f^;
  get(f);
  c := f^ { fails here }
end.

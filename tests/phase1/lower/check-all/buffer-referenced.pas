{ flags: --check=all }
program fails(output);
var f: text;
procedure p(var c: char);
begin
  writeln(f)
end;
begin
  rewrite(f);
  p(f^) { fails here }
end.

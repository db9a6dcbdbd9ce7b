program fails(output);
var f: text;
begin
  rewrite(f);
  reset(f);
  writeln(eoln(f)) { fails here }
end.

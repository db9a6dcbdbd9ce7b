program fails(output);
var f: text; d: 0..9;
begin
  rewrite(f);
  writeln(f, 12);
  reset(f);
  read(f, d) { fails here }
end.

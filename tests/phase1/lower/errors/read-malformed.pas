program fails(output);
var f: text; x: real;
begin
  rewrite(f);
  writeln(f, '1.x 2');
  reset(f);
  read(f, x) { fails here }
end.

program fails(output);
var f: file of 0..9; i: integer;
begin
  i := 10;
  rewrite(f);
  write(f, i) { fails here }
end.

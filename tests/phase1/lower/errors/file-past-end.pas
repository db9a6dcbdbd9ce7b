program fails(output);
var f: file of real; x: real;
begin
  rewrite(f);
  write(f, 1);
  reset(f);
  read(f, x);
  read(f, x) { fails here }
end.

program fails(output);
var f: file of integer;
begin
  rewrite(f);
  get(f) { fails here }
end.

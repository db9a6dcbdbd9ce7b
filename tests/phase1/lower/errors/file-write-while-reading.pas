program fails(output);
var f: text;
begin
  rewrite(f);
  reset(f);
  page(f) { fails here }
end.

program fails(output);
var p: ^integer;
begin
  p := nil;
  dispose(p) { fails here }
end.

program fails(output);
var b: boolean;
begin
  b := false;
  b := pred(b) { fails here }
end.

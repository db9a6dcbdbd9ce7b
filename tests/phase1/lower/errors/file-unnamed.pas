program fails(output, data);
var data: text;
begin
  reset(data) { fails here }
end.

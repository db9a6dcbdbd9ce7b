program fails(output);
var r: record log: text end;
begin
  reset(r.log) { fails here }
end.

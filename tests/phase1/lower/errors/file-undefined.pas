program fails(output);
var f: text;
begin
  writeln(eof(f)) { fails here }
end.

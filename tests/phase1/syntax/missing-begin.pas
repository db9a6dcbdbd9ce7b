program unopened(output);
var i: integer;
procedure count;
begin
  while i > 0 do
    writeln(i);
    i := i - 1
  end;
  writeln('done')
end;
begin
  count
end.

program traced(output);
var i, j: integer;
begin
  for i := 1 to 3 do
  begin
    for j := 1 to 3 do
    begin
      if i = j then
      begin
        writeln(i)
      end;
      writeln(j);
    writeln
  end;
  writeln('done')
end.

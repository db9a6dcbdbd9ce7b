program unfinished(output);
begin
  writeln(1)
end;

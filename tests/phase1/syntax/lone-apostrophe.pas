program quotes(output);
begin
  writeln('I don't know')
end.

program unclosed(output);
begin
  repeat
    writeln(1)
end.

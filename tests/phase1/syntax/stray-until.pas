program stray(output);
begin
  writeln
  until true
end.

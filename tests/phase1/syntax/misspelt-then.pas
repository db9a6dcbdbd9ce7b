program misspelt(output);
begin
  if true thne writeln
end.

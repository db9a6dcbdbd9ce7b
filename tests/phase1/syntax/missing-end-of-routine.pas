program unclosed(output);
procedure first;
begin
  writeln(1);

procedure second;
begin
  writeln(2)
end;

begin
  first
end.

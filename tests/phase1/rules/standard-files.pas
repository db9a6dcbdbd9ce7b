program silent;
var n: integer;
begin
  read(n);
  writeln(n);
  writeln(output)
end.

program unopened(output);
var i: integer;
  i := 1;
  writeln(i)
end.

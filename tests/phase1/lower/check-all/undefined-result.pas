{ flags: --check=all }
program fails(output);
function f(i: integer): integer;
begin
  if i > 0 then f := i
end; { fails here }
begin
  writeln(f(1) + f(0))
end.

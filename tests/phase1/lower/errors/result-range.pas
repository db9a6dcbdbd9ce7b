program fails(output);
type digit = 0..9;
function f(i: integer): digit;
begin
  f := i { fails here }
end;
begin
  writeln(f(10))
end.

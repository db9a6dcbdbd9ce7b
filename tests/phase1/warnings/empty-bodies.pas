program bodies(output);
var i, n: integer;
function more: boolean;
begin n := n - 1; more := n > 0 end;
begin
  n := 3;
  for i := 1 to 10 do;
    writeln(n);
  if n > 0 then;
  begin writeln(n) end;
  while more do;
  writeln(n);
  while more do; writeln(n)
end.

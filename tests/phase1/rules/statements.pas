program statements(output);
var n: integer; x: real;
begin
  if n then ;
  while x do ;
  repeat until 'c';
  case x of 1: end;
  case n of 1, 2: ; 'c': ; +2: ; n: end;
  with n do
end.

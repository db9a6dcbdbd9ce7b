program numbers(output);
var n: integer; x: real;
begin
  n := 2147483648;
  x := 1e309;
  n := 42div 2;
  x := .5;
  x := 5.;
  x := 1e+;
  n := 2147483647
end.

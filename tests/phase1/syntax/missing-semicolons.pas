program missing(output)
const size = 10
      half = 5;
var a: integer
    b: real;
procedure show(n: integer)
begin
  writeln('n')
  writeln(n)
end
begin
  a := size
  if a > half then show(a)
  b := 2.0;
  repeat a := a - 1 until a = 0
  writeln(b)
end.

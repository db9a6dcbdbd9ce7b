{ flags: --check=none }
{ Without checks, errors that touch no memory go by. }
program unchecked(output);
var d: 0..9; i: integer; x: real;
begin
  i := 10;
  d := i;
  case d of 1: writeln('one') end;
  x := 0;
  writeln(d:3, 1 / x:5:1, sqrt(x - 1):4:1)
end.

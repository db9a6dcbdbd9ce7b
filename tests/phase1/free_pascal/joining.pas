{ flags: --target=vm -O0 }
{ Two short strings join to a short one. Under $H+ a literal makes the result long. }
program joining;
var s: shortstring; small: string[6]; long: ansistring;
begin
  s := stringofchar('x', 200);
  writeln(length(s + s), length(s + '--' + s):4);
  {$H+}
  writeln(length(s + s), length(s + '--' + s):4, length(s + '-' + s):4);
  small := 'abcde';
  insert('12', small, 2); write(small:7);
  insert(small, small, 9); write(small:7);
  delete(small, 0, 2); delete(small, 2, 2); delete(small, 4, 99); writeln(small:7);
  long := small;
  insert(long, long, -1); insert('!', long, 99); delete(long, 2, 1); writeln(long)
end.

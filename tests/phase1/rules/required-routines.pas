program required(output);
var
  n: integer; x: real; p: ^real;
  loose: array [1..9] of char; tight: packed array [1..3] of char;
  numbers: packed array [1..3] of integer;
begin
  n := abs('c');
  n := trunc(n);
  n := ord(x);
  writeln(chr(x), odd(x), succ(x));
  x := sqrt(1, 2);
  x := sin;
  new(n);
  new(nil);
  dispose(nil);
  dispose(p, 1);
  pack(tight, 1, tight);
  pack(loose, 'a', tight);
  unpack(loose, loose, 1);
  unpack(numbers, loose, 1)
end.

program conformant(output);
type small = 1..5;
var
  short: array [1..3] of real; long: array [1..9] of real;
  letters: array ['a'..'c'] of real; whole: array [1..3] of integer;
  tight: packed array [1..3] of real;
procedure copy(v: array [low..high: small] of real); begin end;
procedure add(var a, b: array [low..high: integer] of real);
begin
  copy(a);
  low := 1
end;
procedure fractional(var v: array [low..high: real] of real); begin end;
begin
  copy(long);
  copy(letters);
  copy(whole);
  copy(tight);
  add(short, long)
end.

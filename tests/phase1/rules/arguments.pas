program arguments(output);
type small = 1..10;
var
  n: integer; s: small; x: real;
  bits: packed array [1..2] of integer;
  tight: packed record n: integer end;
  tagged: record case tag: boolean of false, true: () end;
procedure take(n: integer); begin end;
procedure change(var n: integer); begin end;
procedure flip(var b: boolean); begin end;
begin
  take;
  take(1, 2);
  take(x);
  take(n:2);
  change(1);
  change((n));
  change(s);
  change(bits[1]);
  with tight do change(n);
  flip(tagged.tag)
end.

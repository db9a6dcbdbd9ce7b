{ The iteration before has checked these subscripts. If their own check stays, it may be the one named. }
program checkofearlieriteration(input, output);
type index = 1..100;
var
  a, b, next: array [index] of integer;
  i, bad: integer;
  k: index;

procedure follow;
var i: integer;
begin
  k := 1;
  for i := 1 to 100 do begin { expect: vector }
    b[i] := a[k]; { expect: runtime-error }
    k := next[i] { expect: runtime-error }
  end;
  writeln(b[7], k)
end;

begin
  read(bad);
  for i := 1 to 100 do begin
    a[i] := i * i;
    next[i] := 101 - i
  end;
  follow;
  next[50] := bad;
  follow
end.

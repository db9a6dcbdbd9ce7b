program usage(output);
var idle, i, previous, total, count, shared: integer; a: array [1..3] of real; p: ^real;
procedure prepare;
var spare: real;
begin shared := 1 end;
procedure jump;
label 1;
var again: boolean; n: integer;
begin
  again := false;
  1: if again then writeln(n) else begin n := 1; again := true; goto 1 end
end;
begin
  prepare;
  jump;
  for i := 1 to 3 do begin
    if i > 1 then writeln(previous);
    previous := i;
    total := total + i;
    if odd(i) then count := count + shared
  end;
  writeln(a[1], total, count);
  p^ := 1
end.

{ flags: --target=vm }
{$goto on}
program jumps;
label 1, 2, 3, again, done;
var i, k: integer;

function asked(n: integer): boolean;
begin write('?'); asked := odd(n) end;

procedure arms(n: integer);
label other, last;
begin
  if asked(n) then begin write('a'); goto other end
  else begin write('b'); if n > 3 then goto last; other: write('c') end;
  if n = 2 then last: write('d');
  writeln
end;

begin
  for i := 1 to 4 do arms(i);
  k := 10;
  goto 1;
  while k < 3 do begin write('w'); 1: write(k:3); k := k mod 10 + 1 end;
  writeln;
  for i := 1 to 3 do
  begin
    if i = 2 then goto 2;
    repeat write('r'); if i > 0 then begin write('s'); 2: write(i) end until true
  end;
  writeln;
  k := 0;
  if k = 0 then begin 3: inc(k); again: write(k) end;
  if k = 3 then goto done;
  if k = 1 then begin k := 2; goto again end;
  goto 3;
done:
  writeln
end.

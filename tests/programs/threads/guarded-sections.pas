program guarded(input, output);
{ Two nests that can run side by side, each behind a guard that fails in some rounds. }
var a, b: array [1..50] of integer; i, n, limit, s, t: integer;
begin
  for i := 1 to 50 do begin a[i] := 0; b[i] := 0 end;
  while not eof do begin
    readln(n, limit);
    s := 1;
    t := 1;
    for i := 2 to n do
      if s mod 1000 < limit then begin a[i] := a[i - 1] div 2 + s; s := (s * 3 + a[i]) mod 9973 end;
    for i := 2 to n do
      if t mod 1000 < limit then
        begin b[i] := b[i - 1] div 3 + t; t := (t * 5 + b[i]) mod 9973 end;
    writeln(s, t)
  end
end.

program labels(output);
label 1, 2, 3, 4, 01, 5, 10000;
procedure leave;
begin
  goto 2;
  5:
end;
begin
  goto 1;
  if true then 1: writeln;
  begin 2: writeln; goto 2 end;
  3: ; 3: ;
  goto 6;
  7: ;
  while false do begin 4: end;
  goto 4;
  10000:
end.

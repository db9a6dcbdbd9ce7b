{ Gotos that nest, that cross, that enter a loop in the middle, and that end routines. }
program jumps(output);
label 0, 1, 2, 3, 4, 5, 6, 7, 8, 9;
var i, j, round: integer;

procedure leave(depth: integer);
var scratch: text;
begin
  rewrite(scratch);
  if depth > 0 then leave(depth - 1);
  if round = 1 then goto 8 else goto 9
end;

{ The goto ends the activation that passed `escape`, not the latest one. }
function search(depth: integer; procedure outer): integer;
label 1;
  procedure escape;
  begin goto 1 end;
begin
  search := -depth;
  if depth = 3 then outer
  else if depth = 1 then search := search(2, escape)
  else search := search(depth + 1, outer) + 100;
  search := 999;
  1:
end;

procedure nothing;
begin end;

begin
  for i := 1 to 5 do
    for j := 1 to 5 do
      if i * j = 12 then goto 0;
  0: writeln(i:2, j:2);

  i := 0;
  1: write('a');
  2: write('b');
  i := i + 1;
  if i = 1 then goto 1;
  write('c');
  if i < 4 then goto 2;
  writeln;

  i := 0;
  goto 4;
  3: write('x');
  4: write('y');
  i := i + 1;
  if i = 3 then goto 5;
  goto 3;
  write('never');
  5: writeln;

  if i = 3 then
    6: begin i := i + 1; write(i:2); if i < 6 then goto 6 end;
  writeln;

  writeln(search(1, nothing):3);

  round := 0;
  7: write('<');
  8: round := round + 1;
  write(round:1);
  leave(3);
  9: write('>');
  if round < 3 then goto 7;
  writeln
end.

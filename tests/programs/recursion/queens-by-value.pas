{ Backtracking on global arrays stays scalar. The same search with its state passed by value, as
  the report suggests, runs in lanes. }
program queensbyvalue(input, output);
const most = 12;
type
  board = record
    column: array [1..most] of boolean;
    up: array [2..24] of boolean;
    down: array [-11..11] of boolean
  end;
  lines = set of 0..31;
var
  taken: board;
  n, i, solutions: integer;

procedure shared(row: integer); { expect: scalar }
var c: integer;
begin
  for c := 1 to n do
    if not (taken.column[c] or taken.up[row + c] or taken.down[row - c]) then
    begin
      taken.column[c] := true; taken.up[row + c] := true; taken.down[row - c] := true;
      if row = n then solutions := solutions + 1 else shared(row + 1);
      taken.column[c] := false; taken.up[row + c] := false; taken.down[row - c] := false
    end
end;

procedure copied(row: integer; taken: board); { expect: vector }
var c: integer;
begin
  for c := 1 to n do
    if not (taken.column[c] or taken.up[row + c] or taken.down[row - c]) then
    begin
      taken.column[c] := true; taken.up[row + c] := true; taken.down[row - c] := true;
      if row = n then solutions := solutions + 1 else copied(row + 1, taken);
      taken.column[c] := false; taken.up[row + c] := false; taken.down[row - c] := false
    end
end;

procedure insets(row: integer; column, up, down: lines); { expect: vector }
var c: integer;
begin
  for c := 1 to n do
    if not ((c in column) or (row + c in up) or (row - c + most in down)) then
      if row = n then solutions := solutions + 1
      else insets(row + 1, column + [c], up + [row + c], down + [row - c + most])
end;

begin
  read(n);
  for i := 1 to most do taken.column[i] := false;
  for i := 2 to 24 do begin taken.up[i] := false; taken.down[i - 13] := false end;
  solutions := 0; shared(1); write(solutions);
  solutions := 0; copied(1, taken); write(solutions);
  solutions := 0; insets(1, [], [], []); writeln(solutions)
end.

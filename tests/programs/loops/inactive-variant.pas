{ Stores that never run must leave the active variant's bytes alone. }
program inactivevariant(input, output);
const size = 64;
var
  cell: record
    case hasflags: boolean of
      true: (flags: array [1..size] of boolean);
      false: (letters: array [1..size] of char)
  end;
  weight: array [1..size] of integer;
  i, limit: integer;
begin
  read(limit);
  cell.hasflags := false;
  for i := 1 to size do begin
    weight[i] := i mod 5;
    cell.letters[i] := chr(ord('A') + i mod 26)
  end;
  for i := 1 to size do { expect: vector }
    if weight[i] > limit then cell.flags[i] := not cell.flags[i];
  for i := 1 to size do
    if weight[i] > limit then cell.flags[3] := not cell.flags[3];
  for i := 1 to size do write(cell.letters[i]);
  writeln
end.

{ flags: --std=auto }
program old_style(output);
var row_count: integer;
const step_size = 4;
function twice(n: integer): integer;
begin twice := 2 * n end;
var x: real;
label 9;
begin
  x := 100;
  writeln(x / -step_size * 2:1:1, 7 + -5 mod step_size:3, 3 - -twice(2):3, 2 * +3:3);
  for row_count := 1 to 4 do
    case row_count of
      1: write('one');
      2: if x < 0 then write('never')
      otherwise
        write(' other');
        if row_count = 4 then goto 9;
        write(row_count:2)
    end;
9: writeln
end.

{ Counts and sums in fields that are stored as bytes and words. }
program shortcounts(input, output);
const size = 200;
var
  table: record
    count: 0..size;
    balance: -100..100;
    total: 0..60000;
    keys: array [1..size] of integer
  end;
  a: array [1..size] of integer;
  i, j, n, limit: integer;

procedure show;
var k, sum: integer;
begin
  sum := 0;
  for k := 1 to table.count do sum := sum + k * table.keys[k];
  writeln(table.count, table.balance, table.total, sum)
end;

begin
  read(n, limit);
  for i := 1 to size do a[i] := i * 37 mod 101;
  with table do begin
    count := 0; balance := 0; total := 0;
    for i := 1 to n do { expect: vector }
      if a[i] > limit then begin count := count + 1; keys[count] := a[i] end;
    show;
    for i := 1 to n do begin
      case a[i] mod 3 of
        0: balance := balance + 1;
        1: if odd(i) then balance := balance - 4;
        2:
      end;
      if balance < -20 then balance := 3
    end;
    show;
    for i := 1 to n do
      for j := 1 to 3 do total := total + a[i] div j;
    show;
    for i := 1 to n do { expect: vector }
      if a[i] > 5 then begin
        count := count + 1; { expect: runtime-error }
        keys[count] := i
      end;
    show
  end
end.

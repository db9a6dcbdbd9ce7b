{ Searches that end through a flag, with the position kept in the usual ways. }
program foundflags(input, output);
const size = 300;
var a: array [1..size] of integer;
  i, n, key, where, sum: integer;
  found: boolean;
begin
  for i := 1 to size do a[i] := (i * 37) mod 307;
  while not eof do
  begin
    readln(n, key);
    i := 1; found := false;
    while (i <= n) and not found do { expect: vector }
      if a[i] = key then found := true else i := i + 1;
    write(i:4, ord(found):2);
    i := 0; found := false;
    while not found and (i < n) do { expect: vector }
    begin i := i + 1; found := a[i] = key end;
    write(i:4, ord(found):2);
    i := n; found := false; where := -1; sum := 0;
    while not (found or (i < 1)) do { expect: vector }
    begin
      if a[i] = key then begin found := true; where := i end;
      sum := sum + a[i];
      i := i - 1
    end;
    writeln(i:4, ord(found):2, where:4, sum:7)
  end
end.

{ flags: --std=fpc --ignore-cost }
{ A total that wraps in a byte or a word is cut down before the scalar loop takes it over. }
program earlyexittotal;
var
  a: array[1..100] of longint;
  i, total: longint;
  sum: word;
  count: byte;
begin
  for i := 1 to 100 do a[i] := i * 37 mod 101 + 1;
  a[70] := 0;

  total := 0;
  for i := 1 to 100 do begin
    if a[i] = 0 then break;
    total := shortint(total + a[i])
  end;
  writeln(total);

  sum := 0; count := 250; i := 1;
  while a[i] <> 0 do begin
    sum := sum + a[i] * 99;
    if a[i] > 50 then count := count + 1;
    i := i + 1
  end;
  writeln(sum, ' ', count);

  { The counted form of this loop can never finish, so nothing may be concluded from its results. }
  total := 5; i := 1;
  while a[i] <> 0 do begin
    total := shortint(total - 3 - (i xor (50 + count)));
    i := i + 1
  end;
  writeln(total)
end.

{ flags: --ignore-cost }
{ m is k + 1 or k + 2, but k is no count: it stays at 1 or 2. }
program falsecount(output);
var
  a, c: array [0..40] of integer;
  i, k, m: integer;
begin
  for i := 0 to 40 do begin a[i] := 0; c[i] := i mod 3 end;
  k := 0;
  for i := 0 to 40 do
  begin
    a[i] := a[k] + i + 1;
    if c[i] > 0 then m := k + 1 else m := k + 2;
    k := m - k
  end;
  writeln(a[10], a[11], a[32])
end.

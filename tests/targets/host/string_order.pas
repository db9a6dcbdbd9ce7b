program order;
{ Strings of every length up to 45 that differ in one place, or only in their lengths. }
{$mode tp}
var
  a, b: string;
  size, at, i, right: longint;
begin
  right := 0;
  for size := 0 to 45 do
  begin
    a := '';
    for i := 1 to size do a := a + chr(100 + i);
    b := a;
    if (a = b) and (a <= b) and not (a < b) then inc(right);
    b := a + #0;
    if (a < b) and (b > a) then inc(right);
    for at := 1 to size do
    begin
      b := a;
      b[at] := #200;
      for i := at + 1 to size do b[i] := #1;
      if (a < b) and (b > a) and (a <> b) and (a + 'z' < b) then inc(right)
    end
  end;
  writeln(right)
end.

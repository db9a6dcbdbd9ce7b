program LoopVariables;
var i, calls: LongInt; q, top: QWord;

{ `step` may be the loop's variable under another name. }
procedure Skip(var step: LongInt);
  procedure Advance; begin Inc(step) end;
begin
  for i := 1 to 6 do begin Write(i); Inc(step) end;
  for i := 1 to 6 do begin Write(i:2); Advance end;
  WriteLn
end;

begin
  Skip(i);
  Skip(calls);

  top := High(QWord);
  for q := 1 to top do if q * q > 50 then Break;
  WriteLn(q);
  for q := 0 to High(QWord) do if q = 3 then Break;
  WriteLn(q);
  for q := top div 2 to top div 2 + 2 do WriteLn(q);
  for q := top div 2 + 1 downto top div 2 do WriteLn(q);
  for q := top to 5 do WriteLn('never')
end.

{ flags: --std=fpc }
{ The argument's type says which halves are exchanged, and a difference has 64 bits. }
var w: Word; q: QWord;
begin
  w := 65534;
  q := 3;
  WriteLn(Swap(w), ' ', Swap(w - 1), ' ', Swap(q))
end.

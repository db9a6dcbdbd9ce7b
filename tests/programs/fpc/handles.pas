{ Files by number, and comparisons and searches of strings that the lengths settle. }
program Handles;
{$mode objfpc} {$H+}
uses SysUtils;
var
  handle: THandle;
  letters: array[1..8] of Char = 'abcdefgh';
  s: string;
  short: ShortString;
  i, total: LongInt;
begin
  handle := FileCreate('letters.dat');
  WriteLn(FileWrite(handle, letters, 8), ' ', FileSeek(handle, -6, fsFromCurrent));
  WriteLn(FileWrite(handle, letters, 2), ' ', FileSeek(handle, 0, fsFromEnd));
  FileClose(handle);
  handle := FileOpen('letters.dat', fmOpenRead or fmShareDenyNone);
  WriteLn(FileSeek(handle, 1, fsFromBeginning), ' ', FileRead(handle, letters, 8), ' ', letters);
  WriteLn(FileRead(handle, letters, 8), ' ', FileWrite(handle, letters, 1));
  FileClose(handle);
  WriteLn(FileOpen('absent.dat', fmOpenRead), ' ', FileRead(handle, letters, 1), ' ', IOResult);
  Flush(Output);
  s := 'direct' + LineEnding;
  FileWrite(StdOutputHandle, s[1], Length(s));

  s := 'abcab';
  short := Copy(s, 1, 2);
  WriteLn(s = short, Copy(s, 4, 2) = short, s <> '', Copy(s, 9, 1) = '', short <> 'ac');
  WriteLn(Pos('b', s), Pos('b', s, 3), Pos('b', s, 6), Pos('z', s), Pos('cab', s), Pos('cbb', s));
  total := 0;
  for i := 1 to 100000 do total := total xor LongInt(i * i);
  WriteLn(total)
end.

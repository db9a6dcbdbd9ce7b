{$mode fpc} {$modeswitch ansistrings}
program LateLengths;
type TRow = array[0..0] of LongInt;
var row: ^TRow; s: string;
begin
  GetMem(row, 3 * SizeOf(LongInt));
  row^[2] := 300;
  s := StringOfChar('x', row^[2]);
  WriteLn(Length(s))
end.

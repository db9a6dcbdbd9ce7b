{ The commonly used part of Free Pascal's unit. }
unit StrUtils;
{$H+}
interface
uses SysUtils;

function IfThen(holds: Boolean; const ifTrue: string; const ifFalse: string = ''): string; overload;
function LeftStr(const s: vpc_Characters; count: LongInt): string;
function RightStr(const s: vpc_Characters; count: LongInt): string;
function MidStr(const s: vpc_Characters; first, count: LongInt): string;
function ReverseString(const s: vpc_Characters): string;
function DupeString(const s: vpc_Characters; count: LongInt): string;
function AddChar(c: Char; const s: vpc_Characters; width: LongInt): string;
function AddCharR(c: Char; const s: vpc_Characters; width: LongInt): string;
function PadLeft(const s: vpc_Characters; width: LongInt): string;
function PadRight(const s: vpc_Characters; width: LongInt): string;
function PosEx(const part, whole: vpc_Characters; start: SizeInt = 1): SizeInt;
function RPos(const part, whole: vpc_Characters): SizeInt;
function ContainsStr(const whole, part: vpc_Characters): Boolean;
function StartsStr(const part, whole: vpc_Characters): Boolean;
function EndsStr(const part, whole: vpc_Characters): Boolean;
function ReplaceStr(const s, old, replacement: string): string;
function DelSpace(const s: string): string;
function Numb2USA(const digits: string): string;
function IntToBin(x: Int64; digits: LongInt): string;

implementation

function IfThen(holds: Boolean; const ifTrue: string; const ifFalse: string): string;
begin
  if holds then Result := ifTrue else Result := ifFalse
end;

function LeftStr(const s: vpc_Characters; count: LongInt): string;
begin
  Result := SysUtils.LeftStr(s, count)
end;

function RightStr(const s: vpc_Characters; count: LongInt): string;
begin
  Result := SysUtils.RightStr(s, count)
end;

function MidStr(const s: vpc_Characters; first, count: LongInt): string;
begin
  Result := Copy(s, first, count)
end;

function ReverseString(const s: vpc_Characters): string;
var i: LongInt;
begin
  SetLength(Result, Length(s));
  for i := 1 to Length(s) do Result[i] := s[Length(s) + 1 - i]
end;

function DupeString(const s: vpc_Characters; count: LongInt): string;
var i: LongInt;
begin
  for i := 1 to count do Result += s
end;

function AddChar(c: Char; const s: vpc_Characters; width: LongInt): string;
begin
  Result := StringOfChar(c, width - Length(s)) + s
end;

function AddCharR(c: Char; const s: vpc_Characters; width: LongInt): string;
begin
  Result := s + StringOfChar(c, width - Length(s))
end;

function PadLeft(const s: vpc_Characters; width: LongInt): string;
begin
  Result := AddChar(' ', s, width)
end;

function PadRight(const s: vpc_Characters; width: LongInt): string;
begin
  Result := AddCharR(' ', s, width)
end;

function PosEx(const part, whole: vpc_Characters; start: SizeInt): SizeInt;
begin
  Result := Pos(part, whole, start)
end;

function RPos(const part, whole: vpc_Characters): SizeInt;
begin
  Result := Pos(ReverseString(part), ReverseString(whole));
  if Result > 0 then Result := Length(whole) - Length(part) - Result + 2
end;

function ContainsStr(const whole, part: vpc_Characters): Boolean;
begin
  Result := Pos(part, whole) > 0
end;

function StartsStr(const part, whole: vpc_Characters): Boolean;
begin
  Result := Copy(whole, 1, Length(part)) = part
end;

function EndsStr(const part, whole: vpc_Characters): Boolean;
begin
  Result := RightStr(whole, Length(part)) = part
end;

function ReplaceStr(const s, old, replacement: string): string;
begin
  Result := StringReplace(s, old, replacement, [rfReplaceAll])
end;

function DelSpace(const s: string): string;
begin
  Result := ReplaceStr(s, ' ', '')
end;

function Numb2USA(const digits: string): string;
var i: LongInt;
begin
  Result := digits;
  for i := 1 to (Length(digits) - 1) div 3 do Insert(',', Result, Length(digits) + 1 - 3 * i)
end;

function IntToBin(x: Int64; digits: LongInt): string;
begin
  Result := BinStr(x, Clamp(digits, 0, 64))
end;

end.

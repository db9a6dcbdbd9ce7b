{ Strings, and their conversions to and from numbers: a part of the System unit. }

function Clamp(x, least, greatest: Int64): Int64;
begin
  if x < least then Result := least else if x > greatest then Result := greatest else Result := x
end;

function Terminated(const characters: array of Char): AnsiString;
var count: LongInt;
begin
  count := 0;
  while (count < Length(characters)) and (characters[count] <> #0) do Inc(count);
  Result := characters[0..count - 1]
end;

function StrLen(p: PChar): SizeInt;
begin
  Result := 0;
  while p[Result] <> #0 do Inc(Result)
end;

function StrPas(p: PChar): AnsiString;
begin
  SetLength(Result, StrLen(p));
  Move(p^, Result[1], Length(Result))
end;

{ The index after what Delete takes, counting from 0; `first` itself if that is nothing. }
function EndOfGap(first, count, size: Int64): Int64;
begin
  Result := first;
  if (first >= 0) and (first < size) then Result += Clamp(count, 0, size - first)
end;

{ Delete on a string, but for its length, which this gives. }
function CloseGap(var s: array of Char; position, count: Int64): LongInt;
var rest: Int64;
begin
  rest := EndOfGap(position - 1, count, Length(s));
  if (rest >= position) and (rest < Length(s)) then Move(s[rest], s[position - 1], Length(s) - rest);
  Result := Length(s) - (rest - (position - 1))
end;

procedure SetString(out s: AnsiString; p: PChar; count: SizeInt);
begin
  SetLength(s, count);
  if p <> nil then Move(p^, s[1], Length(s))
end;

procedure UniqueString(var s: AnsiString);
begin
  SetLength(s, Length(s))
end;

function Pos(c: Char; const whole: vpc_Characters; start: SizeInt): SizeInt;
var i: LongInt;
begin
  if (start >= 1) and (start <= Length(whole)) then
    for i := start to Length(whole) do
      if whole[i] = c then Exit(i);
  Result := 0
end;

function Pos(const part, whole: vpc_Characters; start: SizeInt): SizeInt;
var i: LongInt;
begin
  if (Length(part) > 0) and (start >= 1) and (start <= Length(whole)) then
    for i := start to Length(whole) - Length(part) + 1 do
      if (whole[i] = part[1]) and (whole[i + Length(part) - 1] = part[Length(part)]) and
        (whole[i..i + Length(part) - 1] = part) then Exit(i);
  Result := 0
end;

function StringOfChar(c: Char; count: SizeInt): AnsiString;
begin
  SetLength(Result, count);
  FillChar(Result[1], count, c)
end;

function Space(count: Byte): ShortString;
begin
  Result := StringOfChar(' ', count)
end;

function UpCase(c: Char): Char;
begin
  if c in ['a'..'z'] then Result := Chr(Ord(c) - Ord('a') + Ord('A')) else Result := c
end;

function LowerCase(c: Char): Char;
begin
  if c in ['A'..'Z'] then Result := Chr(Ord(c) - Ord('A') + Ord('a')) else Result := c
end;

function UpCase(const s: vpc_Characters): AnsiString;
var i: LongInt;
begin
  SetLength(Result, Length(s));
  for i := 1 to Length(s) do Result[i] := UpCase(s[i])
end;

function LowerCase(const s: vpc_Characters): AnsiString;
var i: LongInt;
begin
  SetLength(Result, Length(s));
  for i := 1 to Length(s) do Result[i] := LowerCase(s[i])
end;

{ ---- To text. Str uses the routines whose names end in Text. ---- }

function LowDigits(x: Int64; digits, bits: Byte): ShortString;
const Symbols = '0123456789ABCDEF';
var i: LongInt;
begin
  SetLength(Result, digits);
  for i := digits downto 1 do
  begin
    Result[i] := Symbols[x and (1 shl bits - 1) + 1];
    x := x shr bits
  end
end;

function HexStr(x: Int64; digits: Byte): ShortString;
begin
  Result := LowDigits(x, digits, 4)
end;

function OctStr(x: Int64; digits: Byte): ShortString;
begin
  Result := LowDigits(x, digits, 3)
end;

function BinStr(x: Int64; digits: Byte): ShortString;
begin
  Result := LowDigits(x, digits, 1)
end;

function Aligned(const s: vpc_Characters; width: LongInt): ShortString;
begin
  if width <= Length(s) then Result := s
  else Result := Space(Clamp(width, 0, 255) - Length(s)) + s
end;

function SignedText(magnitude: QWord; isNegative: Boolean; width: LongInt): ShortString;
var digits: array[1..21] of Char; first: LongInt;
begin
  first := High(digits) + 1;
  repeat
    Dec(first);
    digits[first] := Chr(Ord('0') + magnitude mod 10);
    magnitude := magnitude div 10
  until magnitude = 0;
  digits[first - 1] := '-';
  Result := digits[first - Ord(isNegative)..High(digits)];
  if width > Length(Result) then Result := Aligned(Result, width)
end;

function IntegerText(x: Int64; width: LongInt): ShortString;
begin
  Result := SignedText(Abs(x), x < 0, width)
end;

function UnsignedText(x: QWord; width: LongInt): ShortString;
begin
  Result := SignedText(x, False, width)
end;

function SpellReal(var room: array of Char; x: Double; width, decimals, size: LongInt): LongInt;
  external 'spell_real';

function RealText(x: Double; width, decimals, size: LongInt): ShortString;
begin
  SetLength(Result, High(Result));
  SetLength(Result, SpellReal(Result, x, width, decimals, size))
end;

function SpellExtended(var room: array of Char; const x; size, width, decimals: LongInt): LongInt;
  external 'spell_extended';

function ExtendedText(x: Extended; width, decimals: LongInt): ShortString;
begin
  SetLength(Result, High(Result));
  SetLength(Result, SpellExtended(Result, x, SizeOf(x), width, decimals))
end;

function BooleanText(x, width: LongInt): ShortString;
begin
  if x = 0 then Result := Aligned('FALSE', width) else Result := Aligned('TRUE', width)
end;

function CharText(x, width: LongInt): ShortString;
begin
  Result := Aligned(Chr(x), width)
end;

{ Each of the names is written ",VALUE=NAME". A name stands at the left of its field. }
function EnumerationText(x, width: LongInt; const names: vpc_Characters): ShortString;
var key: ShortString; first: LongInt;
begin
  key := ',' + IntegerText(x, 0) + '=';
  first := Pos(key, names) + Length(key);
  if first = Length(key) then Fail('the enumeration has no constant number ' + IntegerText(x, 0));
  Result := names[first..Pos(',', names + ',', first) - 1];
  Result += Space(Clamp(width - Length(Result), 0, 255))
end;

function Padded(const s: vpc_Characters; width: LongInt): AnsiString;
begin
  Result := StringOfChar(' ', width - Length(s)) + s
end;

{ ---- From text, for Val. Faulty text has the value 0. ---- }

function ParseInteger(const s: vpc_Characters; isUnsigned: Boolean): Int64; external 'integer_value';
function IntegerFault(const s: vpc_Characters; isUnsigned: Boolean): LongInt;
  external 'integer_fault';
function ParseReal(const s: vpc_Characters): Double; external 'real_value';
procedure ParseExtended(const s: vpc_Characters; var x; size: LongInt); external 'extended_value';
function RealFault(const s: vpc_Characters): LongInt; external 'real_fault';

var ValueFault: LongInt;

function IntegerValue(const s: vpc_Characters; isUnsigned: Boolean): Int64;
begin
  Result := ParseInteger(s, isUnsigned);
  if Result = 0 then ValueFault := IntegerFault(s, isUnsigned) else ValueFault := 0
end;

function RealValue(const s: vpc_Characters): Double;
begin
  Result := ParseReal(s);
  if Result = 0 then ValueFault := RealFault(s) else ValueFault := 0
end;

function ExtendedValue(const s: vpc_Characters): Extended;
begin
  ParseExtended(s, Result, SizeOf(Result));
  ValueFault := RealFault(s)
end;

{ ---- The components of an `array of const` ---- }

function AnyReal(x: vpc_Real): TAnyReal;
begin
  Result.nearest := x;
  Result.isExtended := False
end;

function AnyReal(x: Extended): TAnyReal;
begin
  Result.nearest := x;
  Result.isExtended := True;
  Move(x, Result.bytes, SizeOf(x))
end;

function AnyValue(x: Int64): TVarRec;
begin
  Result.kind := vkInteger;
  Result.whole := x;
  Result.size := SizeOf(x)
end;

function AnyValue(x: LongInt): TVarRec;
begin
  Result := AnyValue(Int64(x));
  Result.size := SizeOf(x)
end;

function AnyValue(x: LongWord): TVarRec;
begin
  Result := AnyValue(LongInt(x))
end;

function AnyValue(x: QWord): TVarRec;
begin
  Result := AnyValue(Int64(x));
  Result.kind := vkUnsigned
end;

function AnyValue(x: vpc_Real): TVarRec;
begin
  Result.kind := vkReal;
  Result.number := AnyReal(x)
end;

function AnyValue(x: Extended): TVarRec;
begin
  Result.kind := vkReal;
  Result.number := AnyReal(x)
end;

function AnyValue(const x: vpc_Characters): TVarRec;
begin
  Result.kind := vkText;
  Result.words := x
end;

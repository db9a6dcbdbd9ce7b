{ The conversions, strings and clock of Free Pascal's unit. What would raise an exception is a
  run-time error. }
unit SysUtils;
{$H+}
interface

type
  TBytes = array of Byte;
  TStringArray = array of string;
  TFloatFormat = (ffGeneral, ffExponent, ffFixed, ffNumber);
  TReplaceFlags = set of (rfReplaceAll, rfIgnoreCase);
  TSysCharSet = set of Char;
  TFileName = string;

const
  HoursPerDay = 24;
  MinsPerDay = 1440;
  SecsPerDay = 86400;
  MSecsPerSec = 1000;
  MSecsPerDay = 86400000;
  PathDelim = DirectorySeparator;
  fmOpenRead = 0;  fmOpenWrite = 1;  fmOpenReadWrite = 2;
  fmShareExclusive = $10;  fmShareDenyWrite = $20;  fmShareDenyRead = $30;  fmShareDenyNone = $40;
  fsFromBeginning = 0;  fsFromCurrent = 1;  fsFromEnd = 2;
  feInvalidHandle = -1;

type
  TFormatSettings = record DecimalSeparator, ThousandSeparator: Char end;
var
  DefaultFormatSettings: TFormatSettings = (DecimalSeparator: '.'; ThousandSeparator: ',');
  FormatSettings: TFormatSettings absolute DefaultFormatSettings;

function IntToStr(x: Int64): string; overload;
function IntToStr(x: QWord): string; overload;
function UIntToStr(x: QWord): string;
function IntToHex(x: Int64; digits: LongInt): string; overload;
function IntToHex(x, digits: LongInt): string; overload;
function IntToHex(x: ShortInt): string; overload;
function IntToHex(x: Byte): string; overload;
function IntToHex(x: SmallInt): string; overload;
function IntToHex(x: Word): string; overload;
function IntToHex(x: LongInt): string; overload;
function IntToHex(x: LongWord): string; overload;
function IntToHex(x: Int64): string; overload;
function IntToHex(x: QWord): string; overload;
function BoolToStr(x: Boolean; asWord: Boolean = False): string; overload;
function BoolToStr(x: Boolean; const ifTrue, ifFalse: string): string; overload;
function TryStrToBool(const s: vpc_Characters; out x: Boolean): Boolean;
function StrToBool(const s: vpc_Characters): Boolean;
function StrToBoolDef(const s: vpc_Characters; standard: Boolean): Boolean;
function TryStrToInt(const s: vpc_Characters; out x: LongInt): Boolean;
function StrToInt(const s: vpc_Characters): LongInt;
function StrToIntDef(const s: vpc_Characters; standard: LongInt): LongInt;
function TryStrToInt64(const s: vpc_Characters; out x: Int64): Boolean;
function StrToInt64(const s: vpc_Characters): Int64;
function StrToInt64Def(const s: vpc_Characters; standard: Int64): Int64;
function StrToQWord(const s: vpc_Characters): QWord;
function TryStrToFloat(const s: vpc_Characters; out x: Double): Boolean;
function TryStrToFloat(const s: vpc_Characters; out x: Extended): Boolean;
function StrToFloat(const s: vpc_Characters): vpc_Real;
function StrToFloat(const s: vpc_Characters): Extended;
function StrToFloatDef(const s: vpc_Characters; standard: vpc_Real): vpc_Real;
function StrToFloatDef(const s: vpc_Characters; standard: Extended): Extended;

function FloatToStr(x: vpc_Real): string; overload;
function FloatToStr(x: Extended): string; overload;
function FloatToStr(x: Single): string; overload;
function FloatToStr(x: Int64): string; overload;
function FloatToStrF(x: vpc_Real; form: TFloatFormat; precision, digits: LongInt): string;
function FloatToStrF(x: Extended; form: TFloatFormat; precision, digits: LongInt): string;
function FormatFloat(const pattern: string; x: Double): string;
function Format(const pattern: string; const values: array of const): string;

function UpperCase(const s: vpc_Characters): string;
function AnsiUpperCase(const s: vpc_Characters): string;
function AnsiLowerCase(const s: vpc_Characters): string;
function TrimLeft(const s: vpc_Characters): string;
function TrimRight(const s: vpc_Characters): string;
function Trim(const s: vpc_Characters): string;
function LeftStr(const s: vpc_Characters; count: LongInt): string;
function RightStr(const s: vpc_Characters; count: LongInt): string;
function CompareStr(const a, b: vpc_Characters): LongInt;
function CompareText(const a, b: vpc_Characters): LongInt;
function SameText(const a, b: vpc_Characters): Boolean;
function AnsiCompareStr(const a, b: vpc_Characters): LongInt;
function AnsiCompareText(const a, b: vpc_Characters): LongInt;
function AnsiPos(const part, whole: vpc_Characters): SizeInt;
function CharInSet(c: Char; const members: TSysCharSet): Boolean;
function QuotedStr(const s: string): string;
function StringReplace(const s, old, replacement: string; flags: TReplaceFlags): string;
function CompareMem(a, b: Pointer; size: SizeInt): Boolean;

function Now: TDateTime;
function Date: TDateTime;
function Time: TDateTime;
function GetTickCount64: QWord;
function GetTickCount: LongWord;
procedure Sleep(milliseconds: LongWord);
function IsLeapYear(year: Word): Boolean;
function EncodeDate(year, month, day: Word): TDateTime;
function EncodeTime(hour, minute, second, millisecond: Word): TDateTime;
procedure DecodeDate(moment: TDateTime; out year, month, day: Word);
procedure DecodeTime(moment: TDateTime; out hour, minute, second, millisecond: Word);
function DayOfWeek(moment: TDateTime): LongInt;
function FormatDateTime(const pattern: string; moment: TDateTime): string;
function TimeToStr(moment: TDateTime): string;
function DateToStr(moment: TDateTime): string;
function DateTimeToStr(moment: TDateTime): string;

function FileExists(const path: vpc_Characters): Boolean; external 'file_exists';
function DeleteFile(const path: vpc_Characters): Boolean;
function FileOpen(const path: vpc_Characters; mode: LongInt): THandle;
function FileCreate(const path: vpc_Characters): THandle;
function FileRead(handle: THandle; out buffer; count: LongInt): LongInt;
function FileWrite(handle: THandle; const buffer; count: LongInt): LongInt;
function FileSeek(handle: THandle; offset: Int64; origin: LongInt): Int64;
procedure FileClose(handle: THandle);
function ExtractFilePath(const path: vpc_Characters): string;
function ExtractFileName(const path: vpc_Characters): string;
function ExtractFileExt(const path: vpc_Characters): string;
function ChangeFileExt(const path, extension: vpc_Characters): string;
function IncludeTrailingPathDelimiter(const path: vpc_Characters): string;
function GetEnvironmentVariable(const name: vpc_Characters): string;

implementation

function IntToStr(x: Int64): string;
begin
  Result := IntegerText(x, 0)
end;

function IntToStr(x: QWord): string;
begin
  Result := UnsignedText(x, 0)
end;

function UIntToStr(x: QWord): string;
begin
  Result := UnsignedText(x, 0)
end;

function IntToHex(x: Int64; digits: LongInt): string;
begin
  Result := HexStr(x, 16);
  while (Length(Result) > 1) and (Result[1] = '0') do Delete(Result, 1, 1);
  Result := StringOfChar('0', digits - Length(Result)) + Result
end;

function IntToHex(x, digits: LongInt): string;
begin
  Result := IntToHex(Int64(LongWord(x)), digits)
end;

{ As in Free Pascal, a negative ShortInt or SmallInt gets eight digits. }
function IntToHex(x: ShortInt): string; begin Result := IntToHex(LongInt(x), 2) end;
function IntToHex(x: Byte): string; begin Result := IntToHex(LongInt(x), 2) end;
function IntToHex(x: SmallInt): string; begin Result := IntToHex(LongInt(x), 4) end;
function IntToHex(x: Word): string; begin Result := IntToHex(LongInt(x), 4) end;
function IntToHex(x: LongInt): string; begin Result := IntToHex(x, 8) end;
function IntToHex(x: LongWord): string; begin Result := IntToHex(Int64(x), 8) end;
function IntToHex(x: Int64): string; begin Result := IntToHex(x, 16) end;
function IntToHex(x: QWord): string; begin Result := IntToHex(Int64(x), 16) end;

function BoolToStr(x: Boolean; asWord: Boolean): string;
begin
  if not asWord then Result := IntToStr(-Ord(x))
  else if x then Result := 'True' else Result := 'False'
end;

function BoolToStr(x: Boolean; const ifTrue, ifFalse: string): string;
begin
  if x then Result := ifTrue else Result := ifFalse
end;

function TryStrToBool(const s: vpc_Characters; out x: Boolean): Boolean;
var number: Double;
begin
  Result := TryStrToFloat(s, number);
  if Result then x := number <> 0 else x := SameText(s, 'True');
  Result := Result or x or SameText(s, 'False')
end;

function StrToBool(const s: vpc_Characters): Boolean;
begin
  if not TryStrToBool(s, Result) then Fail('''' + s + ''' is not a Boolean')
end;

function StrToBoolDef(const s: vpc_Characters; standard: Boolean): Boolean;
begin
  if not TryStrToBool(s, Result) then Result := standard
end;

function TryStrToInt64(const s: vpc_Characters; out x: Int64): Boolean;
begin
  x := ParseInteger(s, False);
  Result := (x <> 0) or (IntegerFault(s, False) = 0)
end;

function StrToInt64(const s: vpc_Characters): Int64;
begin
  if not TryStrToInt64(s, Result) then Fail('''' + s + ''' is not an integer')
end;

function StrToInt64Def(const s: vpc_Characters; standard: Int64): Int64;
begin
  if not TryStrToInt64(s, Result) then Result := standard
end;

{ As in Free Pascal, these three cut a number that needs more than 32 bits. }
function TryStrToInt(const s: vpc_Characters; out x: LongInt): Boolean;
var whole: Int64;
begin
  Result := TryStrToInt64(s, whole);
  x := whole
end;

function StrToInt(const s: vpc_Characters): LongInt;
begin
  Result := StrToInt64(s)
end;

function StrToIntDef(const s: vpc_Characters; standard: LongInt): LongInt;
begin
  Result := StrToInt64Def(s, standard)
end;

function StrToQWord(const s: vpc_Characters): QWord;
begin
  if IntegerFault(s, True) <> 0 then Fail('''' + s + ''' is not an unsigned integer');
  Result := ParseInteger(s, True)
end;

function Unlocalized(const s: vpc_Characters): string;
begin
  Result := StringReplace(Trim(s), FormatSettings.DecimalSeparator, '.', [])
end;

function TryStrToFloat(const s: vpc_Characters; out x: Double): Boolean;
begin
  x := RealValue(Unlocalized(s));
  Result := ValueFault = 0
end;

function TryStrToFloat(const s: vpc_Characters; out x: Extended): Boolean;
begin
  x := ExtendedValue(Unlocalized(s));
  Result := ValueFault = 0
end;

function StrToFloat(const s: vpc_Characters): vpc_Real;
begin
  if not TryStrToFloat(s, Result) then Fail('''' + s + ''' is not a real number')
end;

function StrToFloat(const s: vpc_Characters): Extended;
begin
  if not TryStrToFloat(s, Result) then Fail('''' + s + ''' is not a real number')
end;

function StrToFloatDef(const s: vpc_Characters; standard: vpc_Real): vpc_Real;
begin
  if not TryStrToFloat(s, Result) then Result := standard
end;

function StrToFloatDef(const s: vpc_Characters; standard: Extended): Extended;
begin
  if not TryStrToFloat(s, Result) then Result := standard
end;

{ The position of the last of the marks in the text, or 0. }
function LastMark(const s: vpc_Characters; const marks: TSysCharSet): LongInt;
begin
  Result := Length(s);
  while (Result > 0) and not (s[Result] in marks) do Dec(Result)
end;

{$I formats.inc}

function FloatToStr(x: Single): string;
begin
  Result := Localized(GeneralText(AnyReal(x), 10))
end;

function FloatToStr(x: Extended): string;
begin
  Result := Localized(GeneralText(AnyReal(x), 15))
end;

function FloatToStr(x: vpc_Real): string;
begin
  Result := Localized(GeneralText(AnyReal(x), 15))
end;

function FloatToStr(x: Int64): string;
begin
  Result := Localized(GeneralText(AnyReal(x), 15))
end;

function Formed(const x: TAnyReal; form: TFloatFormat; precision, digits: LongInt): string;
begin
  case form of
    ffGeneral: Result := GeneralText(x, precision);
    ffExponent: Result := ExponentText(x, precision, digits);
    ffFixed: Result := FixedText(x, digits);
    ffNumber: Result := Grouped(FixedText(x, digits))
  end;
  Result := Localized(Result)
end;

function FloatToStrF(x: vpc_Real; form: TFloatFormat; precision, digits: LongInt): string;
begin
  Result := Formed(AnyReal(x), form, precision, digits)
end;

function FloatToStrF(x: Extended; form: TFloatFormat; precision, digits: LongInt): string;
begin
  Result := Formed(AnyReal(x), form, precision, digits)
end;

function FormatFloat(const pattern: string; x: Double): string;
begin
  if not TryFormatFloat(pattern, x, Result) then
    Fail('vpc does not support the pattern ''' + pattern + ''' of FormatFloat')
end;

function Format(const pattern: string; const values: array of const): string;
begin
  if not TryFormat(pattern, values, Result) then
    Fail('the format ''' + pattern + ''' does not fit its arguments')
end;

function UpperCase(const s: vpc_Characters): string;
begin
  Result := UpCase(s)
end;

function AnsiUpperCase(const s: vpc_Characters): string;
begin
  Result := UpCase(s)
end;

function AnsiLowerCase(const s: vpc_Characters): string;
begin
  Result := LowerCase(s)
end;

function TrimLeft(const s: vpc_Characters): string;
var first: LongInt;
begin
  first := 1;
  while (first <= Length(s)) and (s[first] <= ' ') do Inc(first);
  Result := s[first..Length(s)]
end;

function TrimRight(const s: vpc_Characters): string;
var last: LongInt;
begin
  last := Length(s);
  while (last > 0) and (s[last] <= ' ') do Dec(last);
  Result := s[1..last]
end;

function Trim(const s: vpc_Characters): string;
begin
  Result := TrimLeft(TrimRight(s))
end;

function LeftStr(const s: vpc_Characters; count: LongInt): string;
begin
  Result := Copy(s, 1, count)
end;

function RightStr(const s: vpc_Characters; count: LongInt): string;
begin
  Result := Copy(s, Length(s) - count + 1, count)
end;

function CompareStr(const a, b: vpc_Characters): LongInt;
var i: LongInt;
begin
  for i := 1 to Clamp(Length(a), 0, Length(b)) do
    if a[i] <> b[i] then Exit(Ord(a[i]) - Ord(b[i]));
  Result := Clamp(Length(a) - Length(b), -1, 1)
end;

function CompareText(const a, b: vpc_Characters): LongInt;
var i: LongInt;
begin
  for i := 1 to Clamp(Length(a), 0, Length(b)) do
    if UpCase(a[i]) <> UpCase(b[i]) then Exit(Ord(UpCase(a[i])) - Ord(UpCase(b[i])));
  Result := Clamp(Length(a) - Length(b), -1, 1)
end;

function SameText(const a, b: vpc_Characters): Boolean;
begin
  Result := (Length(a) = Length(b)) and (CompareText(a, b) = 0)
end;

function AnsiCompareStr(const a, b: vpc_Characters): LongInt;
begin
  Result := Clamp(CompareStr(a, b), -1, 1)
end;

function AnsiCompareText(const a, b: vpc_Characters): LongInt;
begin
  Result := AnsiCompareStr(LowerCase(a), LowerCase(b))
end;

function AnsiPos(const part, whole: vpc_Characters): SizeInt; begin Result := Pos(part, whole) end;
function CharInSet(c: Char; const members: TSysCharSet): Boolean; begin Result := c in members end;

function QuotedStr(const s: string): string;
begin
  Result := '''' + StringReplace(s, '''', '''''', [rfReplaceAll]) + ''''
end;

function StringReplace(const s, old, replacement: string; flags: TReplaceFlags): string;
var whole, part: string; start, found: LongInt;
begin
  whole := s;
  part := old;
  if rfIgnoreCase in flags then begin whole := UpCase(s); part := UpCase(old) end;
  start := 1;
  repeat
    found := Pos(part, whole, start);
    if found = 0 then Break;
    Result += s[start..found - 1] + replacement;
    start := found + Length(old)
  until not (rfReplaceAll in flags);
  Result += s[start..Length(s)]
end;

function CompareMem(a, b: Pointer; size: SizeInt): Boolean;
begin
  Result := CompareByte(a^, b^, size) = 0
end;

function Now: TDateTime;
begin
  Result := DayOf1970 + Microseconds(True) div 1000 / MillisecondsInDay
end;

function Date: TDateTime;
begin
  Result := Int(Now)
end;

function Time: TDateTime;
begin
  Result := Frac(Now)
end;

function GetTickCount64: QWord;
begin
  Result := Microseconds(False) div 1000
end;

function GetTickCount: LongWord;
begin
  Result := GetTickCount64
end;

procedure Sleep(milliseconds: LongWord);
begin
  Pause(milliseconds)
end;

function IsLeapYear(year: Word): Boolean;
begin
  Result := DayNumber(year + 1, 1, 1) - DayNumber(year, 1, 1) = 366
end;

function EncodeDate(year, month, day: Word): TDateTime;
begin
  Result := DayNumber(year, month, day);
  if not (month in [1..12]) or (day < 1) or (Result >= DayNumber(year, month + 1, 1)) then
    Fail('EncodeDate is given no date')
end;

function EncodeTime(hour, minute, second, millisecond: Word): TDateTime;
begin
  Result := (((hour * 60 + minute) * 60 + second) * 1000 + millisecond) / MillisecondsInDay
end;

procedure DecodeDate(moment: TDateTime; out year, month, day: Word);
begin
  SplitDays(Round(moment * MillisecondsInDay) div MillisecondsInDay, year, month, day)
end;

procedure DecodeTime(moment: TDateTime; out hour, minute, second, millisecond: Word);
begin
  SplitMilliseconds(Abs(Round(moment * MillisecondsInDay)), hour, minute, second, millisecond)
end;

function DayOfWeek(moment: TDateTime): LongInt;
begin
  Result := (Trunc(moment) mod 7 + 13) mod 7 + 1
end;

function FormatDateTime(const pattern: string; moment: TDateTime): string;
begin
  if not TryFormatMoment(pattern, moment, Result) then
    Fail('vpc does not support the pattern ''' + pattern + ''' of FormatDateTime')
end;

function TimeToStr(moment: TDateTime): string;
begin
  TryFormatMoment('hh:nn:ss', moment, Result)
end;

function DateToStr(moment: TDateTime): string;
begin
  TryFormatMoment('d-m-yy', moment, Result)
end;

function DateTimeToStr(moment: TDateTime): string;
begin
  Result := DateToStr(moment);
  if Frac(moment) <> 0 then Result += ' ' + TimeToStr(moment)
end;

function DeleteFile(const path: vpc_Characters): Boolean;
var f: file; waiting: LongInt;
begin
  waiting := TakeFault(0);
  Assign(f, path);
  {$I-} Erase(f); {$I+}
  Result := TakeFault(waiting) = 0
end;

{$I handles.inc}

function ExtractFilePath(const path: vpc_Characters): string;
begin
  Result := path[1..LastMark(path, ['/', '\'])]
end;

function ExtractFileName(const path: vpc_Characters): string;
begin
  Result := path[LastMark(path, ['/', '\']) + 1..Length(path)]
end;

function ExtractFileExt(const path: vpc_Characters): string;
var name: string;
begin
  name := ExtractFileName(path);
  if LastMark(name, ['.']) > 1 then Result := name[LastMark(name, ['.'])..Length(name)]
end;

function ChangeFileExt(const path, extension: vpc_Characters): string;
begin
  Result := path[1..Length(path) - Length(ExtractFileExt(path))] + extension
end;

function IncludeTrailingPathDelimiter(const path: vpc_Characters): string;
begin
  Result := path;
  if (path = '') or (ExtractFileName(path) <> '') then Result += PathDelim
end;

function GetEnvironmentVariable(const name: vpc_Characters): string;
begin
  Result := Environment(name)
end;

end.

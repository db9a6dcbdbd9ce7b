{ Text by pattern: a part of SysUtils. A function whose name begins with Try gives False for a pattern
  that it cannot follow. }

{ ---- Reals ---- }

function Localized(const numeral: string): string;
var i: LongInt;
begin
  Result := numeral;
  for i := 1 to Length(numeral) do
    if numeral[i] = '.' then Result[i] := FormatSettings.DecimalSeparator
    else if numeral[i] = ',' then Result[i] := FormatSettings.ThousandSeparator
end;

{ Negative decimals ask for `digits` significant digits and an exponent. }
function Spelled(const x: TAnyReal; digits, decimals: LongInt): string;
var text: ShortString;
begin
  if not x.isExtended then
    Exit(RealText(x.nearest, Ord(decimals < 0) * (digits + 7), decimals, SizeOf(x.nearest)));
  SetLength(text, High(text));
  SetLength(text,
    SpellExtended(text, x.bytes, SizeOf(x.bytes), Ord(decimals < 0) * (digits + 8), decimals));
  Result := text
end;

{ A value that rounds to zero has no sign. }
function FixedText(const x: TAnyReal; decimals: LongInt): string;
begin
  Result := Spelled(x, 0, Clamp(decimals, 0, 18));
  if (Result[1] = '-') and (LastMark(Result, ['1'..'9', 'I']) = 0) then Delete(Result, 1, 1)
end;

function Grouped(const fixed: string): string;
var comma: LongInt;
begin
  Result := fixed;
  comma := Pos('.', fixed + '.') - 3;
  while (comma > 1) and (fixed[comma - 1] in ['0'..'9']) do
  begin
    Insert(',', Result, comma);
    Dec(comma, 3)
  end
end;

{ Gives `digits` significant digits with a point after the first, or the name of what is no number. }
function Mantissa(const x: TAnyReal; digits: LongInt; out exponent: LongInt): string;
var mark: LongInt;
begin
  Result := Trim(Spelled(x, Clamp(digits, 2, 17), -1));
  mark := Pos('E', Result + 'E');
  exponent := ParseInteger(Copy(Result, mark + 1, 5), False);
  SetLength(Result, mark - 1)
end;

function ExponentText(const x: TAnyReal; digits, exponentDigits: LongInt): string;
var exponent: LongInt; power: string;
begin
  Result := Mantissa(x, digits, exponent);
  if Pos('.', Result) = 0 then Exit;
  power := IntToStr(Abs(exponent));
  if exponent < 0 then Result += 'E-' else Result += 'E+';
  Result += StringOfChar('0', exponentDigits - Length(power)) + power
end;

function WithoutZeros(const fixed: string): string;
var last: LongInt;
begin
  if Pos('.', fixed) = 0 then Exit(fixed);
  last := Length(fixed);
  while fixed[last] = '0' do Dec(last);
  Result := fixed[1..last - Ord(fixed[last] = '.')]
end;

function GeneralText(const x: TAnyReal; digits: LongInt): string;
var exponent: LongInt;
begin
  digits := Clamp(digits, 2, 17);
  Result := WithoutZeros(Mantissa(x, digits, exponent));
  if (Result = '0') or (Result = '-0') then Exit('0');
  if (exponent >= digits) or (exponent < -5) then Result += 'E' + IntToStr(exponent)
  else Result := WithoutZeros(Spelled(x, 0, digits - 1 - exponent))
end;

{ For a pattern of the form #,##0.00## alone, and a value that is not negative. }
function Placed(const pattern: string; x: Double): string;
var c: Char; isFraction: Boolean; leading, least, most: LongInt;
begin
  for c in pattern do
    if c = '.' then isFraction := True
    else if isFraction and (c <> ',') then begin Inc(most); if c = '0' then least := most end
    else if (c = '0') or ((c = '#') and (leading > 0)) then Inc(leading);
  Result := FixedText(AnyReal(x), most);
  for most := most downto least + 1 do
    if Result[Length(Result)] = '0' then SetLength(Result, Length(Result) - 1) else Break;
  if Result[Length(Result)] = '.' then SetLength(Result, Length(Result) - 1);
  if (leading = 0) and (Result[1] = '0') then Delete(Result, 1, 1);
  Result := StringOfChar('0', leading - Pos('.', Result + '.') + 1) + Result;
  if Pos(',', pattern) > 0 then Result := Grouped(Result)
end;

{ Moves past the characters of that kind, and gives them. }
function TakeRun(const pattern: string; var at: LongInt; const kind: TSysCharSet): string;
begin
  while (at <= Length(pattern)) and (pattern[at] in kind) do
  begin
    Result += pattern[at];
    Inc(at)
  end
end;

{ The pattern is text, places for digits, perhaps an exponent such as E+00, and more text. }
function TryFormatFloat(const pattern: string; x: Double; out s: string): Boolean;
const
  Plain = [#0..#255] - ['0', '#', '.', ',', ';', '''', '"'];
var at, exponent, point: LongInt; before, places, power: string; showsPlus: Boolean;
begin
  at := 1;
  before := TakeRun(pattern, at, Plain);
  places := TakeRun(pattern, at, ['0', '#', ',', '.']);
  if (UpCase(pattern[at]) = 'E') and (pattern[at + 1] in ['+', '-']) then
  begin
    point := Pos('.', places + '.');
    if point <> 2 then Exit(False);
    x := ParseReal(Mantissa(AnyReal(x), Length(places) - 1, exponent));
    showsPlus := pattern[at + 1] = '+';
    power := pattern[at];
    if exponent < 0 then power += '-' else if showsPlus then power += '+';
    Inc(at, 2);
    power += Placed('0' + Copy(TakeRun(pattern, at, ['0']), 2), Abs(exponent))
  end;
  s := Placed(places, Abs(x));
  if x < 0 then before := '-' + before;
  s := before + Localized(s) + power + TakeRun(pattern, at, Plain);
  Result := (places <> '') and (at > Length(pattern))
end;

{ ---- Format ---- }

function TryWholeItem(form: Char; const value: TVarRec; digits: LongInt; out s: string): Boolean;
var bits: QWord;
begin
  bits := value.whole;
  if value.size < SizeOf(bits) then bits := LongWord(bits);
  if form = 'x' then s := IntToHex(Int64(bits), 1)
  else if (form = 'u') or (value.kind = vkUnsigned) then s := IntToStr(bits)
  else s := IntToStr(value.whole);
  Insert(StringOfChar('0', digits - Length(s) + Ord(s[1] = '-')), s, 1 + Ord(s[1] = '-'));
  Result := value.kind in [vkInteger, vkUnsigned]
end;

{ A precision of -1 is one that the pattern leaves out. }
function TryItem(form: Char; const value: TVarRec; precision: LongInt; out s: string): Boolean;
begin
  if form in ['d', 'u', 'x'] then Exit(TryWholeItem(form, value, precision, s));
  if form = 's' then
  begin
    if precision < 0 then s := value.words else s := Copy(value.words, 1, precision);
    Exit(value.kind = vkText)
  end;
  if precision < 0 then
    if form in ['e', 'g'] then precision := 17 else precision := 2;
  Result := value.kind = vkReal;
  if Result then
    case form of
      'e': s := ExponentText(value.number, precision, 3);
      'f': s := FixedText(value.number, precision);
      'g': s := GeneralText(value.number, precision);
      'n': s := Grouped(FixedText(value.number, precision));
    else
      Result := False
    end;
  s := Localized(s)
end;

{ Reads digits, or takes the next value for a star. Gives -1 if there is neither. }
function TakeNumber(const pattern: string; var at: LongInt; const values: array of const;
  var next: LongInt): LongInt;
begin
  Result := -1;
  if (pattern[at] = '*') and (next < Length(values)) then
  begin
    Inc(at);
    Inc(next);
    Exit(values[next - 1].whole)
  end;
  while pattern[at] in ['0'..'9'] do
  begin
    Result := Clamp(Result, 0, 99999999) * 10 + Ord(pattern[at]) - Ord('0');
    Inc(at)
  end
end;

{ An item is %[index:][-][width][.precision]form. A long string is followed by chr(0). }
function TryFormat(const pattern: string; const values: array of const; out s: string): Boolean;
var at, next, width, precision: LongInt; isLeft: Boolean; item: string;
begin
  at := 1;
  while at <= Length(pattern) do
  begin
    Inc(at);
    if (pattern[at - 1] <> '%') or (pattern[at] = '%') then
    begin
      s += pattern[at - 1];
      Inc(at, Ord(pattern[at - 1] = '%'));
      Continue
    end;
    width := TakeNumber(pattern, at, values, next);
    if pattern[at] = ':' then begin next := Clamp(width, 0, Length(values)); width := -1; Inc(at) end;
    isLeft := pattern[at] = '-';
    Inc(at, Ord(isLeft));
    if width = -1 then width := TakeNumber(pattern, at, values, next);
    precision := -1;
    if pattern[at] = '.' then
    begin
      Inc(at);
      precision := Clamp(TakeNumber(pattern, at, values, next), 0, MaxLongInt)
    end;
    if (next >= Length(values)) or not TryItem(LowerCase(pattern[at]), values[next], precision, item)
    then Exit(False);
    Inc(at);
    Inc(next);
    if isLeft then s += item + StringOfChar(' ', width - Length(item))
    else s += StringOfChar(' ', width - Length(item)) + item
  end;
  Result := True
end;

{ ---- Dates and times, in digits ---- }

function TryFormatMoment(const pattern: string; moment: TDateTime; out s: string): Boolean;
var
  year, month, day, hour, minute, second, millisecond: Word;
  at, count, value: LongInt;
  letter, lastLetter: Char;
begin
  DecodeDate(moment, year, month, day);
  DecodeTime(moment, hour, minute, second, millisecond);
  at := 1;
  while at <= Length(pattern) do
  begin
    letter := LowerCase(pattern[at]);
    count := 1;
    if letter in ['"', ''''] then
    begin
      count := Pos(letter, pattern + letter, at + 1) - at + 1;
      s += Copy(pattern, at + 1, count - 2)
    end
    else if letter in ['a'..'z'] then
    begin
      while LowerCase(pattern[at + count]) = letter do Inc(count);
      case letter of
        'y': if count > 2 then value := year else value := year mod 100;
        'm': if lastLetter = 'h' then value := minute else value := month;
        'd': value := day;
        'h': value := hour;
        'n': value := minute;
        's': value := second;
        'z': value := millisecond;
      else
        Exit(False)
      end;
      if (count > 2) and (letter in ['m', 'd']) then Exit(False);
      s += StringOfChar('0', count - Length(IntToStr(value))) + IntToStr(value);
      lastLetter := letter
    end
    else if letter = '/' then s += '-'
    else s += letter;
    Inc(at, count)
  end;
  Result := True
end;

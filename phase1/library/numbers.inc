{ Arithmetic, bits and random numbers: a part of the System unit. }

function Int(x: vpc_Real): vpc_Real;
const Whole = 4503599627370496.0; { no real from here on has a fraction }
begin
  if not (Abs(x) < Whole) then Result := x
  else if x < 0 then Result := -Double(Trunc(-x))
  else Result := Trunc(x)
end;

function Int(x: Extended): Extended;
const Whole = 9223372036854775808.0;
begin
  if not (Abs(x) < Whole) then Result := x
  else if x < 0 then Result := -Extended(Trunc(-x))
  else Result := Trunc(x)
end;

function Frac(x: vpc_Real): vpc_Real;
begin
  Result := x - Int(x)
end;

function Frac(x: Extended): Extended;
begin
  Result := x - Int(x)
end;

{ Lo, Hi and Swap work on the halves of their argument's type. }
function Lo(x: Byte): Byte; begin Result := x and 15 end;
function Lo(x: SmallInt): Byte; begin Result := x end;
function Lo(x: Word): Byte; begin Result := x end;
function Lo(x: LongInt): Word; begin Result := x end;
function Lo(x: LongWord): Word; begin Result := x end;
function Lo(x: Int64): LongWord; begin Result := x end;
function Lo(x: QWord): LongWord; begin Result := x end;
function Hi(x: Byte): Byte; begin Result := x shr 4 end;
function Hi(x: SmallInt): Byte; begin Result := x shr 8 end;
function Hi(x: Word): Byte; begin Result := x shr 8 end;
function Hi(x: LongInt): Word; begin Result := x shr 16 end;
function Hi(x: LongWord): Word; begin Result := x shr 16 end;
function Hi(x: Int64): LongWord; begin Result := x shr 32 end;
function Hi(x: QWord): LongWord; begin Result := x shr 32 end;
function Swap(x: SmallInt): SmallInt; begin Result := Lo(x) shl 8 + Hi(x) end;
function Swap(x: Word): Word; begin Result := Lo(x) shl 8 + Hi(x) end;
function Swap(x: LongInt): LongInt; begin Result := Lo(x) shl 16 + Hi(x) end;
function Swap(x: LongWord): LongWord; begin Result := Lo(x) shl 16 + Hi(x) end;
function Swap(x: Int64): Int64; begin Result := x shl 32 or x shr 32 end;
function Swap(x: QWord): QWord; begin Result := x shl 32 or x shr 32 end;

function RolDWord(x: LongWord; count: Byte): LongWord;
begin
  Result := x shl count or x shr (32 - count)
end;

function RorDWord(x: LongWord; count: Byte): LongWord;
begin
  Result := x shr count or x shl (32 - count)
end;

function RolQWord(x: QWord; count: Byte): QWord;
begin
  Result := x shl count or x shr (64 - count)
end;

function RorQWord(x: QWord; count: Byte): QWord;
begin
  Result := x shr count or x shl (64 - count)
end;

function SarLongInt(x: LongInt; count: Byte): LongInt;
begin
  if x < 0 then Result := not (not x shr count) else Result := x shr count
end;

function SarInt64(x: Int64; count: Byte): Int64;
begin
  if x < 0 then Result := not (not x shr count) else Result := x shr count
end;

{ The counts of ever wider groups of bits, side by side. }
function PopCnt(x: QWord): Byte;
begin
  x -= x shr 1 and $5555555555555555;
  x := x and $3333333333333333 + x shr 2 and $3333333333333333;
  x := (x + x shr 4) and $0F0F0F0F0F0F0F0F;
  Result := x * $0101010101010101 shr 56
end;

{ The position of the lowest bit that is set, or of the highest; 255 if none is. }
function BsfQWord(x: QWord): LongWord;
begin
  if x = 0 then Result := 255 else Result := PopCnt(not x and (x - 1))
end;

function BsrQWord(x: QWord): LongWord;
var step: LongInt;
begin
  for step := 0 to 5 do x := x or x shr (1 shl step);
  Result := Byte(PopCnt(x) - 1)
end;

function BsfDWord(x: LongWord): LongWord; begin Result := BsfQWord(x) end;
function BsrDWord(x: LongWord): LongWord; begin Result := BsrQWord(x) end;

function SwapEndian(x: Word): Word; begin Result := Swap(x) end;
function SwapEndian(x: LongWord): LongWord; begin Result := Swap(Lo(x)) shl 16 + Swap(Hi(x)) end;

function SwapEndian(x: QWord): QWord;
begin
  Result := QWord(SwapEndian(Lo(x))) shl 32 + SwapEndian(Hi(x))
end;

{ ---- Random numbers: the Mersenne Twister MT19937, used as Free Pascal uses it ---- }

const
  TwisterSize = 624;
  TwisterLag = 397;
var
  Twister: array[0..TwisterSize - 1] of LongWord;
  WordsLeft: LongInt;
  IsSeeded: Boolean;
  SpentSeed: LongWord;

{ RandSeed is inverted once it is used, so that assigning it the same value again shows. }
procedure SeedTwister;
var i: LongInt;
begin
  Twister[0] := RandSeed;
  for i := 1 to High(Twister) do
    Twister[i] := 1812433253 * (Twister[i - 1] xor Twister[i - 1] shr 30) + i;
  RandSeed := not RandSeed;
  SpentSeed := RandSeed;
  IsSeeded := True;
  WordsLeft := 0
end;

function Twisted(own, next, far: LongWord): LongWord;
begin
  Result := far xor (own and $80000000 or next and $7FFFFFFF) shr 1 xor (next and 1) * $9908B0DF
end;

procedure Twist;
var i: LongInt;
begin
  for i := 0 to TwisterSize - TwisterLag - 1 do
    Twister[i] := Twisted(Twister[i], Twister[i + 1], Twister[i + TwisterLag]);
  for i := TwisterSize - TwisterLag to TwisterSize - 2 do
    Twister[i] := Twisted(Twister[i], Twister[i + 1], Twister[i + TwisterLag - TwisterSize]);
  Twister[TwisterSize - 1] := Twisted(Twister[TwisterSize - 1], Twister[0], Twister[TwisterLag - 1]);
  WordsLeft := TwisterSize
end;

{$ifdef VPC_UNIT}
{ A unit shares the sequence with the program that calls it. }
function RandomWord(fallback: LongInt = 0): LongWord; external 'caller_random';
{$else}
function RandomWord: LongWord;
begin
  if not IsSeeded or (RandSeed <> SpentSeed) then SeedTwister;
  if WordsLeft = 0 then Twist;
  Result := Twister[TwisterSize - WordsLeft];
  Dec(WordsLeft);
  Result := Result xor Result shr 11;
  Result := Result xor Result shl 7 and $9D2C5680;
  Result := Result xor Result shl 15 and $EFC60000;
  Result := Result xor Result shr 18
end;
{$endif}

function Random: vpc_Real;
begin
  Result := RandomWord / 4294967296
end;

function Random(limit: LongInt): LongInt;
begin
  Result := Int64(RandomWord) * (limit + Ord(limit < 0)) shr 32
end;

function Random(limit: Int64): Int64;
begin
  Result := RandomWord;
  Result += Int64(RandomWord and $7FFFFFFF) shl 32;
  if limit = 0 then Result := 0 else Result := Result mod limit
end;

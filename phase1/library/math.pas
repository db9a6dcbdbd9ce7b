{ The commonly used part of Free Pascal's unit. Outside its domain a function gives Nan. }
unit Math;
{$H+}
interface

type
  Float = Extended;
  TValueSign = -1..1;
  TValueRelationship = -1..1;
  PFloat = ^Float;
  TFPUPrecisionMode = (pmSingle, pmReserved, pmDouble, pmExtended);
  TFPUException = (exInvalidOp, exDenormalized, exZeroDivide, exOverflow, exUnderflow, exPrecision);
  TFPUExceptionMask = set of TFPUException;

const
  Infinity = 1.0 / 0.0;
  NegInfinity = -1.0 / 0.0;
  NaN = 0.0 / 0.0;
  MinSingle = 1.1754943508e-38;
  MaxSingle = 3.4028234664e38;
  MinDouble = 2.2250738585072014e-308;
  MaxDouble = 1.7976931348623157e308;
  MinExtended = MinDouble;  MinFloat = MinDouble;
  MaxExtended = MaxDouble;  MaxFloat = MaxDouble;
  LessThanValue = -1;  EqualsValue = 0;  GreaterThanValue = 1;

function Min(a, b: LongInt): LongInt; overload;
function Min(a, b: Int64): Int64; overload;
function Min(a, b: QWord): QWord; overload;
function Min(a, b: Single): Single; overload;
function Min(a, b: Double): Double; overload;
function Min(a, b: Extended): Extended; overload;
function Max(a, b: LongInt): LongInt; overload;
function Max(a, b: Int64): Int64; overload;
function Max(a, b: QWord): QWord; overload;
function Max(a, b: Single): Single; overload;
function Max(a, b: Double): Double; overload;
function Max(a, b: Extended): Extended; overload;
function EnsureRange(x, least, greatest: Int64): Int64; overload;
function InRange(x, least, greatest: Int64): Boolean; overload;
function IfThen(holds: Boolean; ifTrue: Int64; ifFalse: Int64 = 0): Int64; overload;
function Sign(x: Int64): TValueSign; overload;
function EnsureRange(x, least, greatest: Double): Double; overload;
function InRange(x, least, greatest: Double): Boolean; overload;
function IfThen(holds: Boolean; ifTrue: Double; ifFalse: Double = 0): Double; overload;
function Sign(x: Double): TValueSign; overload;
function IsNan(x: Float): Boolean;
function IsInfinite(x: Float): Boolean;
function IsZero(x: Float; tolerance: Float = 1e-12): Boolean;
function SameValue(a, b: Float; tolerance: Float = 0): Boolean;

function Floor64(x: Float): Int64;
function Ceil64(x: Float): Int64;
function Floor(x: Float): LongInt;
function Ceil(x: Float): LongInt;
function FMod(a, b: Float): Float;
operator mod (a, b: Float): Float;
procedure DivMod(dividend, divisor: LongInt; var quotient, remainder: LongInt); overload;
procedure DivMod(dividend, divisor: Int64; var quotient, remainder: Int64); overload;
procedure DivMod(dividend: LongInt; divisor: Word; var quotient, remainder: Word); overload;
function CompareValue(a, b: Int64): TValueRelationship; overload;
function CompareValue(a, b: Float; tolerance: Float = 0): TValueRelationship; overload;
procedure Frexp(x: Float; var mantissa: Float; var exponent: LongInt);
function SimpleRoundTo(x: Float; digits: LongInt = -2): Float;

function IntPower(base: Float; exponent: LongInt): Float;
function Power(base, exponent: Float): Float; external 'power';
operator ** (base, exponent: Float): Float;
operator ** (base, exponent: Int64): Int64;
function Ldexp(x: Float; exponent: LongInt): Float;
function RoundTo(x: Float; digits: LongInt): Float;
function LogN(base, x: Float): Float; external 'logarithm';
function Log10(x: Float): Float;
function Log2(x: Float): Float;
function LnXP1(x: Float): Float;
function Hypot(x, y: Float): Float;

function DegToRad(x: Float): Float;
function RadToDeg(x: Float): Float;
function Tan(x: Float): Float;
function Cotan(x: Float): Float;
function Cot(x: Float): Float;
function Sec(x: Float): Float;
function Csc(x: Float): Float;
procedure SinCos(x: Float; out sine, cosine: Float);
function ArcTan2(y, x: Float): Float;
function ArcSin(x: Float): Float;
function ArcCos(x: Float): Float;
function Sinh(x: Float): Float;
function Cosh(x: Float): Float;
function Tanh(x: Float): Float;
function ArcSinh(x: Float): Float;
function ArcCosh(x: Float): Float;
function ArcTanh(x: Float): Float;

function Sum(const data: array of Double): Float;
function SumOfSquares(const data: array of Double): Float;
function Mean(const data: array of Double): Float;
function Norm(const data: array of Double): Float;
function Variance(const data: array of Double): Float;
function StdDev(const data: array of Double): Float;
function PopnVariance(const data: array of Double): Float;
function PopnStdDev(const data: array of Double): Float;
procedure MeanAndStdDev(const data: array of Double; var middle, deviation: Float);
function MinValue(const data: array of Double): Double; overload;
function MaxValue(const data: array of Double): Double; overload;
function MinValue(const data: array of LongInt): LongInt; overload;
function MaxValue(const data: array of LongInt): LongInt; overload;
function MinIntValue(const data: array of LongInt): LongInt;
function MaxIntValue(const data: array of LongInt): LongInt;
function SumInt(const data: array of LongInt): Int64; overload;
function SumInt(const data: array of Int64): Int64; overload;
function RandomRange(first, limit: LongInt): LongInt;
function RandG(middle, deviation: Float): Float;

function SetPrecisionMode(mode: TFPUPrecisionMode): TFPUPrecisionMode;
function GetExceptionMask: TFPUExceptionMask;
function SetExceptionMask(const mask: TFPUExceptionMask): TFPUExceptionMask;

implementation

function Min(a, b: LongInt): LongInt;
begin
  if a < b then Result := a else Result := b
end;

function Min(a, b: Int64): Int64;
begin
  if a < b then Result := a else Result := b
end;

function Min(a, b: QWord): QWord;
begin
  if a < b then Result := a else Result := b
end;

function Min(a, b: Single): Single;
begin
  if a < b then Result := a else Result := b
end;

function Min(a, b: Double): Double;
begin
  if a < b then Result := a else Result := b
end;

function Min(a, b: Extended): Extended;
begin
  if a < b then Result := a else Result := b
end;

function Max(a, b: LongInt): LongInt;
begin
  if a > b then Result := a else Result := b
end;

function Max(a, b: Int64): Int64;
begin
  if a > b then Result := a else Result := b
end;

function Max(a, b: QWord): QWord;
begin
  if a > b then Result := a else Result := b
end;

function Max(a, b: Single): Single;
begin
  if a > b then Result := a else Result := b
end;

function Max(a, b: Double): Double;
begin
  if a > b then Result := a else Result := b
end;

function Max(a, b: Extended): Extended;
begin
  if a > b then Result := a else Result := b
end;

function EnsureRange(x, least, greatest: Int64): Int64;
begin
  Result := Min(Max(x, least), greatest)
end;

function InRange(x, least, greatest: Int64): Boolean;
begin
  Result := (x >= least) and (x <= greatest)
end;

function IfThen(holds: Boolean; ifTrue: Int64; ifFalse: Int64): Int64;
begin
  if holds then Result := ifTrue else Result := ifFalse
end;

function Sign(x: Int64): TValueSign;
begin
  Result := Ord(x > 0) - Ord(x < 0)
end;

function EnsureRange(x, least, greatest: Double): Double;
begin
  Result := Min(Max(x, least), greatest)
end;

function InRange(x, least, greatest: Double): Boolean;
begin
  Result := (x >= least) and (x <= greatest)
end;

function IfThen(holds: Boolean; ifTrue: Double; ifFalse: Double): Double;
begin
  if holds then Result := ifTrue else Result := ifFalse
end;

function Sign(x: Double): TValueSign;
begin
  Result := Ord(x > 0) - Ord(x < 0)
end;

function IsNan(x: Float): Boolean;
begin
  Result := x <> x
end;

function IsInfinite(x: Float): Boolean;
begin
  Result := Abs(x) = Infinity
end;

function IsZero(x: Float; tolerance: Float): Boolean;
begin
  Result := Abs(x) <= tolerance
end;

function SameValue(a, b: Float; tolerance: Float): Boolean;
begin
  if tolerance = 0 then tolerance := Max(Min(Abs(a), Abs(b)), 1) * 1e-12;
  Result := Abs(a - b) <= tolerance
end;

function Floor64(x: Float): Int64;
begin
  Result := Trunc(x) - Ord(x < Trunc(x))
end;

function Ceil64(x: Float): Int64;
begin
  Result := Trunc(x) + Ord(x > Trunc(x))
end;

function Floor(x: Float): LongInt;
begin
  Result := Floor64(x)
end;

function Ceil(x: Float): LongInt;
begin
  Result := Ceil64(x)
end;

function FMod(a, b: Float): Float;
begin
  Result := a - b * Int(a / b)
end;

operator mod (a, b: Float): Float;
begin
  Result := FMod(a, b)
end;

function CheckedQuotient(dividend, divisor: Int64): Int64;
begin
  if divisor = 0 then Fail('division by zero in DivMod');
  Result := dividend div divisor
end;

procedure DivMod(dividend, divisor: LongInt; var quotient, remainder: LongInt);
begin
  quotient := CheckedQuotient(dividend, divisor);
  remainder := dividend mod divisor
end;

procedure DivMod(dividend, divisor: Int64; var quotient, remainder: Int64);
begin
  quotient := CheckedQuotient(dividend, divisor);
  remainder := dividend mod divisor
end;

procedure DivMod(dividend: LongInt; divisor: Word; var quotient, remainder: Word);
begin
  quotient := CheckedQuotient(dividend, divisor);
  remainder := dividend mod divisor
end;

function CompareValue(a, b: Int64): TValueRelationship;
begin
  Result := Ord(a > b) - Ord(a < b)
end;

function CompareValue(a, b: Float; tolerance: Float): TValueRelationship;
begin
  if Abs(a - b) <= tolerance then Result := EqualsValue else Result := Ord(a > b) - Ord(a < b)
end;

procedure Frexp(x: Float; var mantissa: Float; var exponent: LongInt);
begin
  exponent := 0;
  while InRange(Abs(x), 1, MaxDouble) do begin x /= 2; Inc(exponent) end;
  while (x <> 0) and (Abs(x) < 0.5) do begin x *= 2; Dec(exponent) end;
  mantissa := x
end;

function SimpleRoundTo(x: Float; digits: LongInt): Float;
begin
  Result := Int(x * Power(10, -digits) + Sign(x) / 2) / Power(10, -digits)
end;

function IntPower(base: Float; exponent: LongInt): Float;
var rest: LongWord;
begin
  Result := 1;
  rest := Abs(Int64(exponent));
  while rest > 0 do
  begin
    if Odd(rest) then Result *= base;
    base *= base;
    rest := rest shr 1
  end;
  if exponent < 0 then Result := 1 / Result
end;

operator ** (base, exponent: Float): Float;
begin
  Result := Power(base, exponent)
end;

operator ** (base, exponent: Int64): Int64;
begin
  Result := Ord(exponent >= 0);
  while exponent > 0 do
  begin
    if Odd(exponent) then Result *= base;
    base *= base;
    exponent := exponent shr 1
  end
end;

function Ldexp(x: Float; exponent: LongInt): Float;
begin
  Result := x * Power(2, exponent)
end;

function RoundTo(x: Float; digits: LongInt): Float;
begin
  Result := Round(x / Power(10, digits)) * Power(10, digits)
end;

function Log10(x: Float): Float;
begin
  Result := LogN(10, x)
end;

function Log2(x: Float): Float;
begin
  Result := LogN(2, x)
end;

function LnXP1(x: Float): Float;
begin
  if 1 + x = 1 then Result := x else Result := Ln(1 + x) * x / ((1 + x) - 1)
end;

function Hypot(x, y: Float): Float;
var greater: Float;
begin
  greater := Max(Abs(x), Abs(y));
  if (greater = 0) or InRange(greater, 1e-150, 1e150) then Result := Sqrt(x * x + y * y)
  else Result := greater * Sqrt(Sqr(x / greater) + Sqr(y / greater))
end;

function DegToRad(x: Float): Float;
begin
  Result := x * (Pi / 180)
end;

function RadToDeg(x: Float): Float;
begin
  Result := x * (180 / Pi)
end;

function Tan(x: Float): Float;
begin
  Result := Sin(x) / Cos(x)
end;

function Cotan(x: Float): Float;
begin
  Result := Cos(x) / Sin(x)
end;

function Cot(x: Float): Float;
begin
  Result := Cotan(x)
end;

function Sec(x: Float): Float;
begin
  Result := 1 / Cos(x)
end;

function Csc(x: Float): Float;
begin
  Result := 1 / Sin(x)
end;

procedure SinCos(x: Float; out sine, cosine: Float);
begin
  sine := Sin(x);
  cosine := Cos(x)
end;

function ArcTan2(y, x: Float): Float;
begin
  if x = 0 then Exit(Sign(y) * Pi / 2);
  Result := ArcTan(y / x);
  if x < 0 then Result += IfThen(y < 0, -Pi, Pi)
end;

function ArcSin(x: Float): Float;
begin
  Result := ArcTan2(x, Sqrt((1 - x) * (1 + x)))
end;

function ArcCos(x: Float): Float;
begin
  Result := ArcTan2(Sqrt((1 - x) * (1 + x)), x)
end;

{ Exp(x) - 1, with all its digits near 0. }
function ExpLessOne(x: Float): Float;
begin
  Result := Exp(x);
  if Result = 1 then Result := x
  else if Abs(x) < 1 then Result := (Result - 1) * x / Ln(Result)
  else Result -= 1
end;

function Sinh(x: Float): Float;
begin
  Result := (ExpLessOne(x) - ExpLessOne(-x)) / 2
end;

function Cosh(x: Float): Float;
begin
  Result := (Exp(x) + Exp(-x)) / 2
end;

function Tanh(x: Float): Float;
begin
  Result := ExpLessOne(-2 * Abs(x));
  Result := Sign(x) * Abs(Result) / (Result + 2)
end;

function ArcSinh(x: Float): Float;
begin
  Result := Sign(x) * LnXP1(Abs(x) + Abs(x) * (Abs(x) / (1 + Hypot(1, x))))
end;

function ArcCosh(x: Float): Float;
begin
  Result := Ln(x + Sqrt(x - 1) * Sqrt(x + 1))
end;

function ArcTanh(x: Float): Float;
begin
  Result := (LnXP1(x) - LnXP1(-x)) / 2
end;

function Sum(const data: array of Double): Float;
var x: Double;
begin
  Result := 0;
  for x in data do Result += x
end;

function SumOfSquares(const data: array of Double): Float;
var x: Double;
begin
  Result := 0;
  for x in data do Result += x * x
end;

function Mean(const data: array of Double): Float;
begin
  Result := Sum(data) / Length(data)
end;

function Norm(const data: array of Double): Float;
begin
  Result := Sqrt(SumOfSquares(data))
end;

function Variance(const data: array of Double): Float;
var x, middle: Double;
begin
  middle := Mean(data);
  Result := 0;
  for x in data do Result += Sqr(x - middle);
  Result /= Max(Length(data) - 1, 1)
end;

function StdDev(const data: array of Double): Float;
begin
  Result := Sqrt(Variance(data))
end;

function MinValue(const data: array of Double): Double;
var x: Double;
begin
  Result := Infinity;
  for x in data do Result := Min(x, Result)
end;

function MaxValue(const data: array of Double): Double;
var x: Double;
begin
  Result := NegInfinity;
  for x in data do Result := Max(x, Result)
end;

function PopnVariance(const data: array of Double): Float;
begin
  Result := Variance(data) * (Length(data) - 1) / Length(data)
end;

function PopnStdDev(const data: array of Double): Float;
begin
  Result := Sqrt(PopnVariance(data))
end;

procedure MeanAndStdDev(const data: array of Double; var middle, deviation: Float);
begin
  middle := Mean(data);
  deviation := StdDev(data)
end;

function MinIntValue(const data: array of LongInt): LongInt;
var x: LongInt;
begin
  Result := High(Result);
  for x in data do Result := Min(x, Result)
end;

function MaxIntValue(const data: array of LongInt): LongInt;
var x: LongInt;
begin
  Result := Low(Result);
  for x in data do Result := Max(x, Result)
end;

function MinValue(const data: array of LongInt): LongInt; begin Result := MinIntValue(data) end;
function MaxValue(const data: array of LongInt): LongInt; begin Result := MaxIntValue(data) end;

function SumInt(const data: array of LongInt): Int64;
var x: LongInt;
begin
  Result := 0;
  for x in data do Result += x
end;

function SumInt(const data: array of Int64): Int64;
var x: Int64;
begin
  Result := 0;
  for x in data do Result += x
end;

{ Marsaglia's polar method. }
function RandG(middle, deviation: Float): Float;
var x, square: Float;
begin
  repeat
    x := 2 * Random - 1;
    square := Sqr(x) + Sqr(2 * Random - 1)
  until square < 1;
  Result := Sqrt(-2 * Ln(square) / square) * x * deviation + middle
end;

function RandomRange(first, limit: LongInt): LongInt;
begin
  Result := Random(Abs(first - limit)) + Min(first, limit)
end;

var Masked: TFPUExceptionMask = [exDenormalized, exUnderflow, exPrecision];

function GetExceptionMask: TFPUExceptionMask;
begin
  Result := Masked
end;

{ The compiler leaves the checks on reals out of a program that calls this. }
function SetExceptionMask(const mask: TFPUExceptionMask): TFPUExceptionMask;
begin
  Result := Masked;
  Masked := mask
end;

{ No arithmetic here is the x87's. }
function SetPrecisionMode(mode: TFPUPrecisionMode): TFPUPrecisionMode;
begin
  Result := pmDouble
end;

end.

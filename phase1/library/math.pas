{ The commonly used part of Free Pascal's unit. Outside its domain a function gives Nan. }
unit Math;
{$H+} {$macro on}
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
  MinExtended = 3.4e-4932;  MinFloat = MinExtended;
  MaxExtended = 1.1e4932;  MaxFloat = MaxExtended;
  LessThanValue = -1;  EqualsValue = 0;  GreaterThanValue = 1;

function Min(a, b: LongInt): LongInt; overload;
function Min(a, b: Int64): Int64; overload;
function Min(a, b: QWord): QWord; overload;
function Min(a, b: Single): Single; overload;
function Min(a, b: Double): Double; overload;
function Max(a, b: LongInt): LongInt; overload;
function Max(a, b: Int64): Int64; overload;
function Max(a, b: QWord): QWord; overload;
function Max(a, b: Single): Single; overload;
function Max(a, b: Double): Double; overload;
function EnsureRange(x, least, greatest: Int64): Int64; overload;
function InRange(x, least, greatest: Int64): Boolean; overload;
function IfThen(holds: Boolean; ifTrue: Int64; ifFalse: Int64 = 0): Int64; overload;
function Sign(x: Int64): TValueSign; overload;

procedure DivMod(dividend, divisor: LongInt; var quotient, remainder: LongInt); overload;
procedure DivMod(dividend, divisor: Int64; var quotient, remainder: Int64); overload;
procedure DivMod(dividend: LongInt; divisor: Word; var quotient, remainder: Word); overload;
function CompareValue(a, b: Int64): TValueRelationship; overload;

operator ** (base, exponent: Int64): Int64;

function MinValue(const data: array of LongInt): LongInt; overload;
function MaxValue(const data: array of LongInt): LongInt; overload;
function MinIntValue(const data: array of LongInt): LongInt;
function MaxIntValue(const data: array of LongInt): LongInt;
function SumInt(const data: array of LongInt): Int64; overload;
function SumInt(const data: array of Int64): Int64; overload;
function RandomRange(first, limit: LongInt): LongInt;

{ A tolerance of 0 stands for one that suits the type. }
function IsZero(x: Single; tolerance: Single = 0): Boolean;
function IsZero(x: vpc_Real; tolerance: vpc_Real = 0): Boolean;
function IsZero(x: Extended; tolerance: Extended = 0): Boolean;
function SameValue(a, b: Single; tolerance: Single = 0): Boolean;
function SameValue(a, b: vpc_Real; tolerance: vpc_Real = 0): Boolean;
function SameValue(a, b: Extended; tolerance: Extended = 0): Boolean;

function SetPrecisionMode(mode: TFPUPrecisionMode): TFPUPrecisionMode;
function GetExceptionMask: TFPUExceptionMask;
function SetExceptionMask(const mask: TFPUExceptionMask): TFPUExceptionMask;

function Power(base, exponent: vpc_Real): vpc_Real; external 'power';
function Power(base, exponent: Extended): Extended;
function LogN(base, x: vpc_Real): vpc_Real; external 'logarithm';
function LogN(base, x: Extended): Extended;

{$define Number := vpc_Real} {$define Item := Double} {$I math_headings.inc}
{$define Number := Extended} {$define Item := Extended} {$I math_headings.inc}

implementation

{$define MinAndMax :=
  function Min(a, b: Number): Number; begin if a < b then Result := a else Result := b end;
  function Max(a, b: Number): Number; begin if a > b then Result := a else Result := b end;}

{$define Number := LongInt} MinAndMax
{$define Number := Int64} MinAndMax
{$define Number := QWord} MinAndMax
{$define Number := Single} MinAndMax
{$define Number := Double} MinAndMax

{$define Number := vpc_Real} {$define Item := Double} {$I math_bodies.inc}
{$define Number := Extended} {$define Item := Extended} {$I math_bodies.inc}

{$define NearlyEqual :=
  function SameValue(a, b: Number; tolerance: Number): Boolean;
  begin
    if tolerance = 0 then tolerance := Max(Min(Abs(a), Abs(b)), 1) * Resolution;
    Result := Abs(a - b) <= tolerance
  end;
  function IsZero(x: Number; tolerance: Number): Boolean;
  begin
    Result := SameValue(x, 0, tolerance)
  end;}

{$define Number := Single} {$define Resolution := 1e-4} NearlyEqual
{$define Number := vpc_Real} {$define Resolution := 1e-12} NearlyEqual
{$define Number := Extended} {$define Resolution := 1e-16} NearlyEqual

function Power(base, exponent: Extended): Extended;
begin
  if (Abs(exponent) <= MaxLongInt) and (Frac(exponent) = 0) then
    Result := IntPower(base, Trunc(exponent))
  else Result := Exp(exponent * Ln(base))
end;

function LogN(base, x: Extended): Extended;
begin
  Result := Ln(x) / Ln(base)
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

{ The precision stays as it is. }
function SetPrecisionMode(mode: TFPUPrecisionMode): TFPUPrecisionMode;
begin
  Result := pmExtended
end;

end.

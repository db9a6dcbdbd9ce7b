{ The bodies for math_headings.inc. }

MinAndMax

function EnsureRange(x, least, greatest: Item): Item;
begin
  Result := Min(Max(x, least), greatest)
end;

function InRange(x, least, greatest: Item): Boolean;
begin
  Result := (x >= least) and (x <= greatest)
end;

function IfThen(holds: Boolean; ifTrue: Item; ifFalse: Item): Item;
begin
  if holds then Result := ifTrue else Result := ifFalse
end;

function Sign(x: Item): TValueSign;
begin
  Result := Ord(x > 0) - Ord(x < 0)
end;

function IsNan(x: Number): Boolean;
begin
  Result := x <> x
end;

function IsInfinite(x: Number): Boolean;
begin
  Result := Abs(x) = Infinity
end;

function Floor64(x: Number): Int64;
begin
  Result := Trunc(x) - Ord(x < Trunc(x))
end;

function Ceil64(x: Number): Int64;
begin
  Result := Trunc(x) + Ord(x > Trunc(x))
end;

function Floor(x: Number): LongInt;
begin
  Result := Floor64(x)
end;

function Ceil(x: Number): LongInt;
begin
  Result := Ceil64(x)
end;

function FMod(a, b: Number): Number;
begin
  Result := a - b * Int(a / b)
end;

operator mod (a, b: Number): Number;
begin
  Result := FMod(a, b)
end;

function CompareValue(a, b: Number; tolerance: Number): TValueRelationship;
begin
  if Abs(a - b) <= tolerance then Result := EqualsValue else Result := Ord(a > b) - Ord(a < b)
end;

procedure Frexp(x: Number; var mantissa: Number; var exponent: LongInt);
begin
  exponent := 0;
  while (Abs(x) >= 1) and not IsInfinite(x) do begin x /= 2; Inc(exponent) end;
  while (x <> 0) and (Abs(x) < 0.5) do begin x *= 2; Dec(exponent) end;
  mantissa := x
end;

function SimpleRoundTo(x: Number; digits: LongInt): Number;
begin
  Result := Int(x * Power(10, -digits) + Sign(x) / 2) / Power(10, -digits)
end;

function IntPower(base: Number; exponent: LongInt): Number;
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

operator ** (base, exponent: Number): Number;
begin
  Result := Power(base, exponent)
end;

function Ldexp(x: Number; exponent: LongInt): Number;
begin
  Result := x * Power(2, exponent)
end;

function RoundTo(x: Number; digits: LongInt): Number;
begin
  Result := Round(x / Power(10, digits)) * Power(10, digits)
end;

function Log10(x: Number): Number;
begin
  Result := LogN(10, x)
end;

function Log2(x: Number): Number;
begin
  Result := LogN(2, x)
end;

function LnXP1(x: Number): Number;
begin
  if 1 + x = 1 then Result := x else Result := Ln(1 + x) * x / ((1 + x) - 1)
end;

function Hypot(x, y: Number): Number;
var greater: Number;
begin
  greater := Max(Abs(x), Abs(y));
  if (greater = 0) or InRange(greater, 1e-150, 1e150) then Result := Sqrt(x * x + y * y)
  else Result := greater * Sqrt(Sqr(x / greater) + Sqr(y / greater))
end;

function DegToRad(x: Number): Number;
begin
  Result := x * (Pi / 180)
end;

function RadToDeg(x: Number): Number;
begin
  Result := x * (180 / Pi)
end;

function Tan(x: Number): Number;
begin
  Result := Sin(x) / Cos(x)
end;

function Cotan(x: Number): Number;
begin
  Result := Cos(x) / Sin(x)
end;

function Cot(x: Number): Number;
begin
  Result := Cotan(x)
end;

function Sec(x: Number): Number;
begin
  Result := 1 / Cos(x)
end;

function Csc(x: Number): Number;
begin
  Result := 1 / Sin(x)
end;

procedure SinCos(x: Number; out sine, cosine: Number);
begin
  sine := Sin(x);
  cosine := Cos(x)
end;

{ The sign of a zero counts, and shows in its reciprocal. }
function ArcTan2(y, x: Number): Number;
begin
  if (y = 0) and not IsNan(x) then Exit(Sign(1 / y) * Pi * Ord(x + 1 / x < 0));
  if x = 0 then Exit(Sign(y) * Pi / 2);
  Result := ArcTan(y / x);
  if x < 0 then Result += (1 - 2 * Ord(y < 0)) * Pi
end;

function ArcSin(x: Number): Number;
begin
  Result := ArcTan2(x, Sqrt((1 - x) * (1 + x)))
end;

function ArcCos(x: Number): Number;
begin
  Result := ArcTan2(Sqrt((1 - x) * (1 + x)), x)
end;

{ Exp(x) - 1, with all its digits near 0. }
function ExpLessOne(x: Number): Number;
begin
  Result := Exp(x);
  if Result = 1 then Result := x
  else if Abs(x) < 1 then Result := (Result - 1) * x / Ln(Result)
  else Result -= 1
end;

function Sinh(x: Number): Number;
begin
  Result := (ExpLessOne(x) - ExpLessOne(-x)) / 2
end;

function Cosh(x: Number): Number;
begin
  Result := (Exp(x) + Exp(-x)) / 2
end;

function Tanh(x: Number): Number;
begin
  Result := ExpLessOne(-2 * Abs(x));
  Result := Sign(x) * Abs(Result) / (Result + 2)
end;

function ArcSinh(x: Number): Number;
begin
  Result := Sign(x) * LnXP1(Abs(x) + Abs(x) * (Abs(x) / (1 + Hypot(1, x))))
end;

function ArcCosh(x: Number): Number;
begin
  Result := Ln(x + Sqrt(x - 1) * Sqrt(x + 1))
end;

function ArcTanh(x: Number): Number;
begin
  Result := (LnXP1(x) - LnXP1(-x)) / 2
end;

function Sum(const data: array of Item): Number;
var x: Item;
begin
  Result := 0;
  for x in data do Result += x
end;

function SumOfSquares(const data: array of Item): Number;
var x: Item;
begin
  Result := 0;
  for x in data do Result += x * x
end;

function Mean(const data: array of Item): Number;
begin
  Result := Sum(data) / Length(data)
end;

function Norm(const data: array of Item): Number;
begin
  Result := Sqrt(SumOfSquares(data))
end;

function Variance(const data: array of Item): Number;
var x, middle: Item;
begin
  middle := Mean(data);
  Result := 0;
  for x in data do Result += Sqr(x - middle);
  Result /= Max(Length(data) - 1, 1)
end;

function StdDev(const data: array of Item): Number;
begin
  Result := Sqrt(Variance(data))
end;

function MinValue(const data: array of Item): Item;
var x: Item;
begin
  Result := Infinity;
  for x in data do Result := Min(x, Result)
end;

function MaxValue(const data: array of Item): Item;
var x: Item;
begin
  Result := NegInfinity;
  for x in data do Result := Max(x, Result)
end;

function PopnVariance(const data: array of Item): Number;
begin
  Result := Variance(data) * (Length(data) - 1) / Length(data)
end;

function PopnStdDev(const data: array of Item): Number;
begin
  Result := Sqrt(PopnVariance(data))
end;

procedure MeanAndStdDev(const data: array of Item; var middle, deviation: Number);
begin
  middle := Mean(data);
  deviation := StdDev(data)
end;

{ Marsaglia's polar method. }
function RandG(middle, deviation: Number): Number;
var x, square: Number;
begin
  repeat
    x := 2 * Random - 1;
    square := Sqr(x) + Sqr(2 * Random - 1)
  until square < 1;
  Result := Sqrt(-2 * Ln(square) / square) * x * deviation + middle
end;

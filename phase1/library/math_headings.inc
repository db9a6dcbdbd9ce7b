{ The routines of Math that have twins. `Number` and `Item` are the types of the kind at hand. }

function Min(a, b: Number): Number; overload;
function Max(a, b: Number): Number; overload;
function EnsureRange(x, least, greatest: Item): Item; overload;
function InRange(x, least, greatest: Item): Boolean; overload;
function IfThen(holds: Boolean; ifTrue: Item; ifFalse: Item = 0): Item; overload;
function Sign(x: Item): TValueSign; overload;
function IsNan(x: Number): Boolean;
function IsInfinite(x: Number): Boolean;

function Floor64(x: Number): Int64;
function Ceil64(x: Number): Int64;
function Floor(x: Number): LongInt;
function Ceil(x: Number): LongInt;
function FMod(a, b: Number): Number;
operator mod (a, b: Number): Number;
function CompareValue(a, b: Number; tolerance: Number = 0): TValueRelationship; overload;
procedure Frexp(x: Number; var mantissa: Number; var exponent: LongInt);
function SimpleRoundTo(x: Number; digits: LongInt = -2): Number;

function IntPower(base: Number; exponent: LongInt): Number;
operator ** (base, exponent: Number): Number;
function Ldexp(x: Number; exponent: LongInt): Number;
function RoundTo(x: Number; digits: LongInt): Number;
function Log10(x: Number): Number;
function Log2(x: Number): Number;
function LnXP1(x: Number): Number;
function Hypot(x, y: Number): Number;

function DegToRad(x: Number): Number;
function RadToDeg(x: Number): Number;
function Tan(x: Number): Number;
function Cotan(x: Number): Number;
function Cot(x: Number): Number;
function Sec(x: Number): Number;
function Csc(x: Number): Number;
procedure SinCos(x: Number; out sine, cosine: Number);
function ArcTan2(y, x: Number): Number;
function ArcSin(x: Number): Number;
function ArcCos(x: Number): Number;
function Sinh(x: Number): Number;
function Cosh(x: Number): Number;
function Tanh(x: Number): Number;
function ArcSinh(x: Number): Number;
function ArcCosh(x: Number): Number;
function ArcTanh(x: Number): Number;

function Sum(const data: array of Item): Number;
function SumOfSquares(const data: array of Item): Number;
function Mean(const data: array of Item): Number;
function Norm(const data: array of Item): Number;
function Variance(const data: array of Item): Number;
function StdDev(const data: array of Item): Number;
function PopnVariance(const data: array of Item): Number;
function PopnStdDev(const data: array of Item): Number;
procedure MeanAndStdDev(const data: array of Item; var middle, deviation: Number);
function MinValue(const data: array of Item): Item; overload;
function MaxValue(const data: array of Item): Item; overload;
function RandG(middle, deviation: Number): Number;

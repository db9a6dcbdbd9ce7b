{ Every kind of data that crosses, and arguments that overlap. }
unit Crossing;
{$mode objfpc}{$H+}
interface

type
  TVector = array of Double;
  TMatrix = array of TVector;
  TColour = (red, green, blue);
  TColours = set of TColour;
  TPoint = record tag: Byte; x, y: Single end;
  TBlock = array[1..300] of Double;
  TTree = record weight: SmallInt; name: string; scale: Double; data: TVector; kids: array of TTree end;

const
  Primes: array[1..3] of Word = (2, 3, 5);
var
  Calls: Integer;
  Block: TBlock;
  Shown: TVector;
  Unused: Pointer;

operator + (const a, b: TPoint) sum: TPoint;
function Mix(a: ShortInt; b: QWord; c: Char; d: Boolean; e: TColours; f: Single = 0.5): Double; overload;
function Mix(const s: string; t: ShortString): string; overload; inline;
function Twice(x: Double): Double; cdecl;
procedure Add(var y: array of Double; const x: array of Double);
procedure Scale(var v: TVector; var factor: Double);
procedure Spread(var b: TBlock);
procedure Shift(a, b: TVector);
procedure Grow(var m: TMatrix; var row: TVector);
procedure Rotate(var a, b: array of TVector);
procedure Visit(var tree: TTree; var scale: Double);
procedure Keep(v: TVector);
function Kept(out own: TVector): Double;
procedure Touch(var x: Double);
function Draw: Integer;
function Thirds(x: Extended; var parts: array of Extended): Extended;

implementation
uses SysUtils;

var Held, Made: TVector;

operator + (const a, b: TPoint) sum: TPoint;
begin sum.tag := a.tag + b.tag; sum.x := a.x + b.x; sum.y := a.y + b.y end;

function Mix(a: ShortInt; b: QWord; c: Char; d: Boolean; e: TColours; f: Single): Double;
begin Inc(Calls); Result := f; Result := Result + a + Int64(b shr 60) + Ord(c) + Ord(d) + Ord(blue in e) + Primes[2] end;

function Mix(const s: string; t: ShortString): string;
begin WriteLn('inside'); Result := UpperCase(s) + t + IntToStr(Calls) end;

function Thirds(x: Extended; var parts: array of Extended): Extended;
begin parts[1] := x / 3; Result := parts[0] + parts[1] end;

function Twice(x: Double): Double; cdecl;
begin Result := 2 * x end;

procedure Add(var y: array of Double; const x: array of Double);
var i: Integer;
begin for i := 0 to High(y) do y[i] := y[i] + x[i] end;

procedure Scale(var v: TVector; var factor: Double);
var i: Integer;
begin for i := 0 to High(v) do v[i] := v[i] * factor end;

procedure Spread(var b: TBlock);
var i: Integer;
begin for i := 2 to 300 do b[i] := Block[i - 1] + 1; SetLength(Shown, Length(Shown) + 2); Shown[1] := b[300] end;

procedure Shift(a, b: TVector);
var i: Integer;
begin for i := 1 to High(a) do a[i] := b[i - 1] + 1 end;

procedure Grow(var m: TMatrix; var row: TVector);
begin SetLength(row, 5); row[4] := 9; m[2] := m[0]; SetLength(m, 4); m[3] := m[1] end;

procedure Rotate(var a, b: array of TVector);
begin a[0] := b[1]; b[0] := a[0]; b[1] := nil end;

procedure Visit(var tree: TTree; var scale: Double);
var i: Integer;
begin
  scale := scale + 1;
  tree.name := tree.name + '!';
  SetLength(tree.data, 1);
  tree.data[0] := tree.scale * tree.weight;
  for i := 0 to High(tree.kids) do Visit(tree.kids[i], scale)
end;

procedure Keep(v: TVector);
begin Held := v end;

function Kept(out own: TVector): Double;
begin own := Made; Held[1] := Held[1] + 1; Result := Held[0] + Made[0] end;

procedure Touch(var x: Double);
begin x := x + 1; Made[0] := Made[0] * 2 end;

function Draw: Integer;
begin Result := Random(1000000) end;

initialization
  SetLength(Made, 2);
  Calls := 10;
finalization
  ExitCode := ExitCode + Calls - 11
end.

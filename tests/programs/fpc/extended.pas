{ Declared `extended` has 80 bits: in variables, arrays, records, files, text and the library. }
program EightyBits;
{$mode objfpc} {$H+}
uses Math, SysUtils;
type
  TPadded = record tag: Byte; x: Extended end;
  TTight = packed record tag: Byte; x: Extended; last: Byte end;
const
  Third = 1 / 3.1;
  Table: array[1..3] of Extended = (0.1, -1e-4000, 1.1e4000); { expect: extended-error }
var
  e, f: Extended;
  d: Double;
  s: Single;
  i, code: LongInt;
  big: Int64;
  row: array[1..40] of Extended;
  grown: array of Float;
  tight: array[1..2] of TTight;
  padded: ^TPadded;
  data: file of Extended;
  lines: Text;
  numeral: string;

function Epsilon: Extended;
begin
  Result := 1;
  while 1 + Result / 2 > 1 do Result /= 2
end;

function Factorial(n: LongInt): Extended;
begin
  if n = 0 then Result := 1 else Result := n * Factorial(n - 1)
end;

procedure Halve(var x: Extended);
begin
  x /= 2
end;

function Kind(x: Double): string; begin Result := 'double' end;
function Kind(x: Extended): string; begin Result := 'extended' end;

begin
  WriteLn(SizeOf(e), ' ', SizeOf(TPadded), ' ', SizeOf(TTight), ' ', SizeOf(row));
  WriteLn(Epsilon, Factorial(25):30:0, Factorial(1000));
  for e in Table do WriteLn(e, e:12, ' ', FloatToStr(e));

  { What Free Pascal computes in 80 bits unasked has them where it meets an extended. }
  d := 3;
  i := 7;
  e := Third;                WriteLn(e);
  e := d * 0.1;              WriteLn(e);
  e := 4 * ArcTan(1) - Pi;   WriteLn(e);
  e := Sqrt(i);              WriteLn(e);
  e := Sqrt(d);              WriteLn(e);
  e := 1 / d;                WriteLn(e);
  e := -Exp(d / 4) + Ln(i);  WriteLn(e:0:18);
  e := Power(d, 0.5);        WriteLn(e:0:18);
  e := StrToFloat('0.1');    WriteLn(e);
  WriteLn(Kind(d), ' ', Kind(0.1), ' ', Kind(Sin(d)), ' ', Kind(e));

  big := High(Int64) - 2;
  e := big;
  WriteLn(e:0:0, ' ', Trunc(e), ' ', Round(e / 2), ' ', Round(-e / 2), ' ', Frac(e / 2):0:1);
  e := High(QWord);
  WriteLn(e:0:0, ' ', Int(e / 7):0:0);
  e := 1.1;
  d := e;
  s := e;
  WriteLn(e = d, ' ', e < d, ' ', e - d, e - s, ' ', Floor(-e), ' ', Max(e, d), Min(e, d));
  WriteLn(Sin(e):0:18, Cos(e):21:18, Tan(e):21:17, ArcTan2(-e, -1):22:18, Log10(e):21:18);
  WriteLn(Format('%.18f %e %g', [e, e, e]), ' ', FloatToStrF(e, ffFixed, 18, 18));

  for i := 1 to High(row) do row[i] := e / i;
  Halve(row[2]);
  SetLength(grown, 3);
  for i := 0 to 2 do grown[i] := row[i + 1];
  WriteLn(row[1], row[2], row[3], Sum(grown), MaxValue(row));
  FillChar(tight, SizeOf(tight), 7);
  tight[1].x := row[3];
  New(padded);
  padded^.x := tight[1].x * 3;
  WriteLn(tight[1].tag, tight[1].last, tight[2].tag, padded^.x);
  Dispose(padded);

  Assign(data, 'reals.dat');
  Rewrite(data);
  Write(data, row[3], row[7]);
  Close(data);
  Reset(data);
  Seek(data, 1);
  Read(data, f);
  WriteLn(FileSize(data), ' ', f = row[7]);
  Close(data);
  Assign(lines, 'reals.txt');
  Rewrite(lines);
  WriteLn(lines, row[7], ' 1e-3000');
  Reset(lines);
  ReadLn(lines, f, e);
  WriteLn(f = row[7], e);
  Close(lines);
  Str(row[3]:0:20, numeral);
  Val(numeral, f, code);
  WriteLn(numeral, f, ' ', code);
  f := High(QWord) - QWord(code);
  WriteLn(f:0:0);
  f := code;
  WriteLn(0 - Abs(f))
end.

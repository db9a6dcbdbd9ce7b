{ Stays with Free Pascal, classes and exceptions included. The argument is the size of the problem. }
program Application;
{$mode objfpc}{$H+}
uses Classes, SysUtils, Numerics;

function RandomMatrix(n: Integer): TMatrix;
var i, j: Integer;
begin
  Result := nil;
  SetLength(Result, n, n);
  for i := 0 to n - 1 do
    for j := 0 to n - 1 do Result[i, j] := Random - 0.5
end;

var
  lines: TStringList;
  a: TMatrix;
  b: TVector;
  n: Integer;
begin
  n := StrToIntDef(ParamStr(1), 200);
  lines := TStringList.Create;
  a := Product(RandomMatrix(n), RandomMatrix(n));
  b := RandomMatrix(n)[0];
  lines.Add(Format('corner of the product: %.15e', [a[n - 1, n - 1]]));
  Solve(a, b);
  lines.Add(Format('first unknown: %.15e', [b[0]]));
  MaxRounds := 500;
  lines.Add(Format('points in the set: %d', [MandelbrotPoints(n)]));
  try
    a := nil;
    SetLength(a, n, n);
    Solve(a, b)
  except
    on EMathError do lines.Add('a matrix of zeros is singular')
  end;
  Write(lines.Text);
  lines.Free
end.

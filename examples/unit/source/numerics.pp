{ The numerical part of an application. Either Free Pascal or vpc can compile it. }
unit Numerics;
{$mode objfpc}{$H+}
interface

type
  TVector = array of Double;
  TMatrix = array of TVector;

var
  MaxRounds: Integer = 200;

function Product(const a, b: TMatrix): TMatrix;

{ Gaussian elimination. It overwrites `a`, and leaves the solution in `b`. }
procedure Solve(var a: TMatrix; var b: array of Double);

{ How many points of an n by n grid stay near 0 for MaxRounds rounds of z := z * z + c. }
function MandelbrotPoints(n: Integer): Integer;

implementation

function Product(const a, b: TMatrix): TMatrix;
var i, j, k: Integer;
begin
  Result := nil;
  SetLength(Result, Length(a), Length(b[0]));
  for i := 0 to High(a) do
    for k := 0 to High(b) do
      for j := 0 to High(b[0]) do
        Result[i, j] := Result[i, j] + a[i, k] * b[k, j]
end;

procedure Solve(var a: TMatrix; var b: array of Double);
var
  i, j, k, pivot: Integer;
  row: TVector;
  x: Double;
begin
  for k := 0 to High(b) do
  begin
    pivot := k;
    for i := k + 1 to High(b) do
      if Abs(a[i, k]) > Abs(a[pivot, k]) then pivot := i;
    row := a[k];  a[k] := a[pivot];  a[pivot] := row;
    x := b[k];  b[k] := b[pivot];  b[pivot] := x;
    for i := k + 1 to High(b) do
    begin
      x := a[i, k] / a[k, k];
      for j := k to High(b) do a[i, j] := a[i, j] - x * a[k, j];
      b[i] := b[i] - x * b[k]
    end
  end;
  for k := High(b) downto 0 do
  begin
    for j := k + 1 to High(b) do b[k] := b[k] - a[k, j] * b[j];
    b[k] := b[k] / a[k, k]
  end
end;

function MandelbrotPoints(n: Integer): Integer;
var
  i, j, rounds, limit: Integer;
  step, x, y, next: Double;
begin
  Result := 0;
  limit := MaxRounds;
  step := n;
  step := 3 / step;
  for i := 0 to n - 1 do
    for j := 0 to n - 1 do
    begin
      x := 0;  y := 0;  rounds := 0;
      while (rounds < limit) and (x * x + y * y <= 4) do
      begin
        next := x * x - y * y + (j * step - 2);
        y := 2 * x * y + (i * step - 1.5);
        x := next;
        Inc(rounds)
      end;
      if rounds = limit then Inc(Result)
    end
end;

end.

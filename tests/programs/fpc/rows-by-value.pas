{ Small functions that take dynamic arrays, open arrays and strings by value, in hot loops. }
{$mode objfpc}{$H+}
program RowsByValue;
type
  TVector = array of Single;

function At(v: TVector; i: Integer): Single;
begin
  Result := v[i]
end;

function Rise(v: array of Single; i: Integer): Single;
begin
  Result := v[i + 1] - v[i]
end;

function IsDigit(s: string; i: Integer): Boolean;
begin
  Result := s[i] in ['0'..'9']
end;

var
  x, y: TVector;
  text: string;
  i, digits: Integer;
begin
  SetLength(x, 100);
  SetLength(y, 99);
  for i := 0 to High(x) do x[i] := i * i;
  for i := 0 to High(y) do y[i] := At(x, i) + Rise(x, i); { expect: vector }
  text := '';
  for i := 1 to 70 do text += Chr(40 + i);
  digits := 0;
  for i := 1 to Length(text) do { expect: vector }
    if IsDigit(text, i) then Inc(digits);
  WriteLn(y[0]:0:1, y[98]:8:1, digits:4)
end.

program CheckedRows;
{ Products on rows whose checks go before the nest, until a row is too short. }
{$mode objfpc}{$R+}
const Size = 12;
type
  TRow = array[1..Size] of Integer;
  TRows = array[1..Size] of ^TRow;
var
  A, B, C: array of array of Integer;
  P, Q: TRows;
  I, J, N: Integer;

procedure OnPointers(N: Integer);
var I, J, K: Integer;
begin
  for I := 1 to N do { expect: parallel }
    for J := 1 to N do
      for K := 1 to N do
        Q[I]^[J] := Q[I]^[J] + P[I]^[K] * P[K]^[J];
  WriteLn(Q[2]^[N], ' ', Q[N]^[1]);
end;

procedure OnDynamicArrays(N: Integer);
var I, J, K: Integer;
begin
  for I := 0 to N - 1 do { expect: parallel }
    for J := 0 to N - 1 do
      for K := 0 to N - 1 do
        C[I, J] := C[I, J] + A[I, K] * B[K, J]; { expect: runtime-error }
  WriteLn(C[2, N - 1], ' ', C[N - 1, 0]);
end;

begin
  SetLength(A, Size, Size);
  SetLength(B, Size, Size);
  SetLength(C, Size, Size);
  for I := 1 to Size - 1 do
  begin
    New(P[I]);
    New(Q[I]);
    for J := 1 to Size do
    begin
      P[I]^[J] := I - J;
      Q[I]^[J] := 0;
      A[I, J - 1] := I + J;
      B[I, J - 1] := I * J mod 5;
    end;
  end;
  SetLength(B[7], Size - 1);
  for N := Size - 2 to Size - 1 do
    OnPointers(N);
  for N := Size - 2 to Size do
    OnDynamicArrays(N);
end.

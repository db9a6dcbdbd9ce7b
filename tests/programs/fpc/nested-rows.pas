program NestedRows;
{ Nests on nested dynamic arrays, whose rows are apart, exchanged or shared. }
{$mode objfpc}
type
  TVector = array of Double;
  TMatrix = array of TVector;

procedure Product(const A, B: TMatrix; var C: TMatrix);
var I, J, K: Integer; Sum: Double;
begin
  for I := 0 to High(A) do { expect: by separate }
    for J := 0 to High(B[0]) do { expect: vector }
    begin
      Sum := 0;
      for K := 0 to High(B) do
        Sum := Sum + A[I, K] * B[K, J];
      C[I, J] := Sum / 256;
    end;
end;

procedure Factor(var A: TMatrix);
var I, J, K, Pivot: Integer; Row: TVector;
begin
  for K := 0 to High(A) - 1 do
  begin
    Pivot := K;
    for I := K + 1 to High(A) do
      if Abs(A[I, K]) > Abs(A[Pivot, K]) then
        Pivot := I;
    Row := A[K];
    A[K] := A[Pivot];
    A[Pivot] := Row;
    for I := K + 1 to High(A) do { expect: parallel }
    begin
      A[I, K] := A[I, K] / (Abs(A[K, K]) + 1);
      for J := K + 1 to High(A) do { expect: vector }
        A[I, J] := A[I, J] - A[I, K] * A[K, J];
    end;
  end;
end;

procedure Relax(const U: TMatrix; var V: TMatrix);
var I, J: Integer;
begin
  for I := 1 to High(U) - 1 do { expect: parallel }
    for J := 1 to High(U[I]) - 1 do { expect: vector }
      V[I, J] := 0.25 * (U[I - 1, J] + U[I + 1, J] + U[I, J - 1] + U[I, J + 1]);
end;

procedure Outer(const X: TVector; var A: TMatrix);
var I, J: Integer;
begin
  for J := 0 to High(X) do { expect: by separate }
    for I := 0 to High(A) do
      A[I, J] := A[I, J] + X[I] * X[J];
end;

const Size = 14;
var A, B, C: TMatrix; X: TVector; Sharing: Integer;

procedure Fill(out M: TMatrix; Seed: Integer);
var I, J: Integer;
begin
  SetLength(M, Size, Size);
  for I := 0 to Size - 1 do
    for J := 0 to Size - 1 do
      M[I, J] := (I * 7 + J * J * 3 + Seed) mod 17;
end;

procedure Prepare;
begin
  Fill(A, 1);
  Fill(B, 2);
  Fill(C, 3);
  X := Copy(B[3]);
  case Sharing of
    1: C[5] := C[4];
    2: C[2] := A[9];
    3: C[Size - 1] := B[0];
    4: C := A;
    5: begin A[3] := A[7]; B := A end;
    6: X := C[6];
  end;
end;

procedure Show;
var I, J: Integer; Sum: Double;
begin
  Sum := 0;
  for I := 0 to Size - 1 do
    for J := 0 to Size - 1 do
      Sum := Sum + (A[I, J] + 2 * B[I, J] + 3 * C[I, J]) * (I + 2 * J + 1);
  Write(' ', Sum:0:2);
  Prepare;
end;

begin
  for Sharing := 0 to 6 do
  begin
    Prepare;
    Product(A, B, C); Show;
    Factor(C); Show;
    Relax(A, C); Show;
    Outer(X, C); Show;
    WriteLn;
  end;
end.

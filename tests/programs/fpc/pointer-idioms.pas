program PointerIdioms;
{ Loops through raw memory, on blocks that are apart, the same, or overlap in part. }
{$mode objfpc}
type
  TOpen = array[0..0] of Double;
  POpen = ^TOpen;
  TPoint = record X, Y: Single end;
  PPoint = ^TPoint;
  THeader = record Count: Integer; Data: PDouble end;
  PHeader = ^THeader;

procedure Axpy(N: Integer; A: Double; X, Y: PDouble);
var I: Integer;
begin
  for I := 1 to N do { expect: vector }
  begin
    Y^ := Y^ + A * X^;
    Inc(X);
    Inc(Y);
  end;
end;

procedure Differences(N: Integer; X, Y: PDouble);
var I: Integer;
begin
  for I := 0 to N - 1 do { expect: parallel }
    Y[I] := X[I + 1] - X[I];
end;

procedure Add(N: Integer; X, Y, Z: POpen);
var I: Integer;
begin
  for I := 0 to N - 1 do { expect: vector }
    Z^[I] := X^[I] + Y^[I];
end;

procedure Column(N, Pitch: Integer; X, Y: PDouble);
begin
  while N > 0 do { expect: vector }
  begin
    Y^ := X^;
    Inc(X, Pitch);
    Dec(Y);
    Dec(N);
  end;
end;

procedure Negate(P, Last: PDouble);
begin
  while P <> Last do { expect: vector }
  begin
    P^ := -P^;
    Inc(P);
  end;
end;

procedure Halve(P, Last: PDouble);
begin
  repeat { expect: vector }
    P^ := P^ / 2;
    Inc(P);
  until P = Last;
end;

procedure Lift(P: PDouble; N: Cardinal);
begin
  while N > 0 do { expect: vector }
  begin
    P^ := P^ + 1;
    Inc(P);
    Dec(N);
  end;
end;

procedure Running(P: PDouble; N: Integer);
var I: Integer;
begin
  for I := 1 to N do
  begin
    P[1] := P[1] + P[0];
    Inc(P);
  end;
end;

procedure Turn(P: PPoint; N: Int64);
var I: Int64;
begin
  for I := 0 to N - 1 do { expect: vector }
    P[I].X := P[I].Y + 1;
end;

procedure Fill(H: PHeader; Value: Double);
var I: Integer;
begin
  for I := 0 to H^.Count - 1 do { expect: vector }
    H^.Data[I] := Value + I;
end;

procedure Product(N: Integer; A, B, C: PDouble);
var I, J, K: Integer; Sum: Double;
begin
  for I := 0 to N - 1 do { expect: by separate }
    for J := 0 to N - 1 do
    begin
      Sum := 0;
      for K := 0 to N - 1 do
        Sum := Sum + A[I * N + K] * B[K * N + J];
      C[I * N + J] := Sum / 64;
    end;
end;

function Above(P: PDouble; Limit: Double): Integer;
begin
  Result := 0;
  while P^ <= Limit do { expect: vector }
  begin
    Inc(P);
    Inc(Result);
  end;
end;

const Size = 200;
var X, Y: PDouble; Shift, N: Integer; Header: PHeader; Points: PPoint;

procedure Show;
var I: Integer; Sum: Double;
begin
  Sum := 0;
  for I := 0 to Size - 1 do
  begin
    Sum := Sum + (X[I] + 2 * Y[I]) * (I + 1);
    X[I] := I mod 7;
    Y[I] := I mod 5;
  end;
  Write(' ', Sum:0:2);
end;

procedure TryOn(Source, Target: PDouble);
begin
  Axpy(N, 0.5, Source, Target); Show;
  Differences(N, Source, Target); Show;
  Add(N, POpen(Source), POpen(Y), POpen(Target)); Show;
  Column(N, 2, Source, Target); Show;
  Product(N div 8, Source, Y, Target); Show;
  WriteLn;
end;

begin
  X := AllocMem(Size * SizeOf(Double));
  Y := AllocMem(Size * SizeOf(Double));
  GetMem(Header, SizeOf(THeader));
  Show;
  N := 0;
  TryOn(nil, nil);
  N := 43;
  TryOn(X, Y + 60);
  for Shift in [0, 1, 42, 43, 44, 50, 51, 59, 92, 93, 94] do
    TryOn(X + 50, X + 42 + Shift);
  TryOn(X + 50, X + 50);
  TryOn(X + 50, X + 93);
  TryOn(X + 50, X + 94);
  Negate(X, X + N); Show;
  Halve(X, X + N); Halve(Y + N, Y + N + 1); Show;
  Lift(X, N); Lift(nil, N - 43); Show;
  Running(X, N); Show;
  Points := AllocMem(Size * SizeOf(TPoint));
  Points[N - 1].Y := 5;
  Turn(Points, N);
  Write(' ', Points[N - 1].X + Points[0].X + Points[N].X:0:3);
  Header^.Count := N;
  Header^.Data := X;
  Fill(Header, 3); Show;
  X[77] := 100;
  WriteLn(' ', Above(X, 50));
end.

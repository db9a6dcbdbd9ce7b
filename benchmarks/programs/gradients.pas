program Gradients;
{ Steady heat flow through a square plate of uneven conductivity, by bilinear
  finite elements.  The stiffness matrix is assembled in compressed rows, and the
  system is solved by conjugate gradients three times: with no preconditioner,
  with the diagonal, and with a symmetric Gauss-Seidel sweep.
  Input: elements along a side, the limit on iterations. }
{$mode objfpc}{$H+}

type
  TVector = array of Double;
  TIndices = array of Integer;
  TSparse = record
    Size: Integer;
    RowStart, Column, Diagonal: TIndices;
    Value: TVector;
  end;
  TPreconditioner = (pcNone, pcJacobi, pcGaussSeidel);

const
  Names: array[TPreconditioner] of string = ('none', 'Jacobi', 'Gauss-Seidel');
  { Six times the stiffness of a square element; corners go anticlockwise. }
  Element: array[0..3, 0..3] of Double =
    ((4, -1, -2, -1), (-1, 4, -1, -2), (-2, -1, 4, -1), (-1, -2, -1, 4));
  CornerX: array[0..3] of Integer = (0, 1, 1, 0);
  CornerY: array[0..3] of Integer = (0, 0, 1, 1);

var
  Side: Integer;

{ The unknown at a node, or -1 on the edge, which is held at zero. }
function Unknown(X, Y: Integer): Integer;
begin
  if (X <= 0) or (Y <= 0) or (X >= Side) or (Y >= Side) then
    Exit(-1);
  Result := (Y - 1) * (Side - 1) + X - 1;
end;

function Conductivity(X, Y: Integer): Double;
begin
  Result := 1 + X / Side;
  if Sqr(3 * X - Side) + Sqr(3 * Y - 2 * Side) < Sqr(Side) div 4 then
    Result := 4 * Result;
end;

procedure BuildPattern(out A: TSparse);
var
  X, Y, DX, DY, Row, Col, Count: Integer;
begin
  A.Size := Sqr(Side - 1);
  SetLength(A.RowStart, A.Size + 1);
  SetLength(A.Diagonal, A.Size);
  SetLength(A.Column, 9 * A.Size);
  Count := 0;
  for Y := 1 to Side - 1 do
    for X := 1 to Side - 1 do
    begin
      Row := Unknown(X, Y);
      A.RowStart[Row] := Count;
      for DY := -1 to 1 do
        for DX := -1 to 1 do
        begin
          Col := Unknown(X + DX, Y + DY);
          if Col < 0 then
            Continue;
          if Col = Row then
            A.Diagonal[Row] := Count;
          A.Column[Count] := Col;
          Inc(Count);
        end;
    end;
  A.RowStart[A.Size] := Count;
  SetLength(A.Value, Count);
end;

procedure AddEntry(var A: TSparse; Row, Col: Integer; Amount: Double);
var
  K: Integer;
begin
  K := A.RowStart[Row];
  while A.Column[K] <> Col do
    Inc(K);
  A.Value[K] := A.Value[K] + Amount;
end;

procedure Assemble(var A: TSparse; var Load: TVector);
var
  X, Y, I, J: Integer;
  Nodes: array[0..3] of Integer;
  K: Double;
begin
  SetLength(Load, A.Size);
  for Y := 0 to Side - 1 do
    for X := 0 to Side - 1 do
    begin
      K := Conductivity(X, Y) / 6;
      for I := 0 to 3 do
        Nodes[I] := Unknown(X + CornerX[I], Y + CornerY[I]);
      for I := 0 to 3 do
        if Nodes[I] >= 0 then
        begin
          Load[Nodes[I]] := Load[Nodes[I]] + 25 / Sqr(Side);
          for J := 0 to 3 do
            if Nodes[J] >= 0 then
              AddEntry(A, Nodes[I], Nodes[J], K * Element[I, J]);
        end;
    end;
end;

function Dot(const X, Y: TVector): Double;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to High(X) do
    Result := Result + X[I] * Y[I];
end;

procedure AddScaled(var Y: TVector; Factor: Double; const X: TVector);
var
  I: Integer;
begin
  for I := 0 to High(Y) do
    Y[I] := Y[I] + Factor * X[I];
end;

procedure Multiply(const A: TSparse; const X: TVector; var Y: TVector);
var
  I, K: Integer;
  Sum: Double;
begin
  for I := 0 to A.Size - 1 do
  begin
    Sum := 0;
    for K := A.RowStart[I] to A.RowStart[I + 1] - 1 do
      Sum := Sum + A.Value[K] * X[A.Column[K]];
    Y[I] := Sum;
  end;
end;

procedure Precondition(const A: TSparse; Kind: TPreconditioner; const R: TVector;
  var Z: TVector);
var
  I, K: Integer;
  Sum: Double;
begin
  with A do
    case Kind of
      pcNone:
        for I := 0 to Size - 1 do
          Z[I] := R[I];
      pcJacobi:
        for I := 0 to Size - 1 do
          Z[I] := R[I] / Value[Diagonal[I]];
      pcGaussSeidel:
        begin
          for I := 0 to Size - 1 do
          begin
            Sum := R[I];
            for K := RowStart[I] to Diagonal[I] - 1 do
              Sum := Sum - Value[K] * Z[Column[K]];
            Z[I] := Sum / Value[Diagonal[I]];
          end;
          for I := Size - 1 downto 0 do
          begin
            Sum := 0;
            for K := Diagonal[I] + 1 to RowStart[I + 1] - 1 do
              Sum := Sum + Value[K] * Z[Column[K]];
            Z[I] := Z[I] - Sum / Value[Diagonal[I]];
          end;
        end;
    end;
end;

{ Returns whether the residual became small within the limit. }
function Solve(const A: TSparse; const B: TVector; Kind: TPreconditioner; Limit: Integer;
  out X: TVector): Boolean;
var
  R, Z, P, Q: TVector;
  Rho, OldRho, Alpha, Beta, Goal: Double;
  Iteration, I: Integer;
begin
  SetLength(X, A.Size);
  SetLength(Z, A.Size);
  SetLength(P, A.Size);
  SetLength(Q, A.Size);
  R := Copy(B);
  Goal := 1e-18 * Dot(B, B);
  OldRho := 1;
  for Iteration := 1 to Limit do
  begin
    Precondition(A, Kind, R, Z);
    Rho := Dot(R, Z);
    Beta := Rho / OldRho;
    for I := 0 to High(P) do
      P[I] := Z[I] + Beta * P[I];
    Multiply(A, P, Q);
    Alpha := Rho / Dot(P, Q);
    AddScaled(X, Alpha, P);
    AddScaled(R, -Alpha, Q);
    if Dot(R, R) < Goal then
      Exit(True);
    OldRho := Rho;
  end;
  Result := False;
end;

function Hottest(const X: TVector): Integer;
var
  I: Integer;
begin
  Result := 0;
  for I := 1 to High(X) do
    if X[I] > X[Result] then
      Result := I;
end;

var
  A: TSparse;
  Load, Temperature: TVector;
  Kind: TPreconditioner;
  Limit, Peak: Integer;
begin
  ReadLn(Side, Limit);
  BuildPattern(A);
  Assemble(A, Load);
  WriteLn(A.Size, ' unknowns, ', Length(A.Value), ' entries');
  for Kind := Low(Kind) to High(Kind) do
    if Solve(A, Load, Kind, Limit, Temperature) then
    begin
      Peak := Hottest(Temperature);
      WriteLn(Names[Kind]:12, ': energy ', Dot(Load, Temperature):10:5,
        ', hottest node ', Peak, ' at ', Temperature[Peak]:8:5);
    end
    else
      WriteLn(Names[Kind]:12, ': no convergence');
end.

program Imaging;
{ Counts the grains in noisy grey-scale photographs.  Each picture is cleaned by
  a median filter, blurred, and stretched to the full range of greys.  Otsu's
  threshold parts the grains from the ground, an opening removes specks, and a
  flood fill counts what is left.  The Sobel operator measures the edges.
  Input: width, height, the number of pictures. }
{$IFDEF FPC}{$MODE TP}{$ENDIF}

const
  MaxWidth = 640;
  MaxHeight = 480;
  Binomial: array[-2..2] of Integer = (1, 4, 6, 4, 1);

type
  Image = array[0..MaxHeight - 1, 0..MaxWidth - 1] of Byte;
  PImage = ^Image;
  Histogram = array[Byte] of LongInt;
  Point = record
    X, Y: Integer;
  end;

var
  Photo, Work, Mask: PImage;
  Stack: array[1..MaxWidth * MaxHeight] of Point;
  Width, Height, Pictures, Picture: Integer;
  Seed, Grains, Area, Edges, Thresholds: LongInt;

function Rand(Limit: Integer): Integer;
begin
  Seed := (Seed * 1229 + 351750) mod 1664501;
  Rand := (Seed shr 4) mod Limit;
end;

procedure Photograph(var A: Image);
var
  X, Y, CX, CY, R: Integer;
  K: LongInt;
begin
  for Y := 0 to Height - 1 do
    for X := 0 to Width - 1 do
      A[Y, X] := 60 + (X + Y) div 32 + (X * 7 + Y * 13) and 15;
  for K := 0 to LongInt(Width) * Height div 1500 do
  begin
    R := 3 + Rand(5);
    CX := R + Rand(Width - 2 * R);
    CY := R + Rand(Height - 2 * R);
    for Y := -R to R do
      for X := -R to R do
        if X * X + Y * Y <= R * R then
          A[CY + Y, CX + X] := 190 - X * X - Y * Y;
  end;
  for K := 1 to LongInt(Width) * Height div 40 do
  begin
    X := Rand(Width);
    Y := Rand(Height);
    A[Y, X] := 255 * (K and 1);
  end;
end;

function Least(A, B: Byte): Byte;
begin
  if A < B then Least := A else Least := B;
end;

function Most(A, B: Byte): Byte;
begin
  if A > B then Most := A else Most := B;
end;

function Middle(A, B, C: Byte): Byte;
begin
  Middle := Most(Least(A, B), Least(Most(A, B), C));
end;

{ The median of the medians of three rows.  The frame is copied. }
procedure Despeckle(var Source, Target: Image);
var
  X, Y: Integer;
begin
  for Y := 0 to Height - 1 do
    Move(Source[Y], Target[Y], Width);
  for Y := 1 to Height - 2 do
    for X := 1 to Width - 2 do
      Target[Y, X] := Middle(
        Middle(Source[Y - 1, X - 1], Source[Y - 1, X], Source[Y - 1, X + 1]),
        Middle(Source[Y, X - 1], Source[Y, X], Source[Y, X + 1]),
        Middle(Source[Y + 1, X - 1], Source[Y + 1, X], Source[Y + 1, X + 1]));
end;

function Clamp(Value, Limit: Integer): Integer;
begin
  if Value < 0 then
    Clamp := 0
  else if Value > Limit then
    Clamp := Limit
  else
    Clamp := Value;
end;

{ Along the rows into Spare, then down the columns and back. }
procedure Blur(var A, Spare: Image);
var
  X, Y, K, Sum: Integer;
begin
  for Y := 0 to Height - 1 do
    for X := 0 to Width - 1 do
    begin
      Sum := 8;
      for K := -2 to 2 do
        Inc(Sum, Binomial[K] * A[Y, Clamp(X + K, Width - 1)]);
      Spare[Y, X] := Sum shr 4;
    end;
  for Y := 0 to Height - 1 do
    for X := 0 to Width - 1 do
    begin
      Sum := 8;
      for K := -2 to 2 do
        Inc(Sum, Binomial[K] * Spare[Clamp(Y + K, Height - 1), X]);
      A[Y, X] := Sum shr 4;
    end;
end;

procedure Stretch(var A: Image);
var
  Table: array[Byte] of Byte;
  X, Y, Grey: Integer;
  Darkest, Lightest: Byte;
begin
  Darkest := 255;
  Lightest := 0;
  for Y := 0 to Height - 1 do
    for X := 0 to Width - 1 do
    begin
      Darkest := Least(Darkest, A[Y, X]);
      Lightest := Most(Lightest, A[Y, X]);
    end;
  if Darkest = Lightest then
    Exit;
  for Grey := Darkest to Lightest do
    Table[Grey] := LongInt(Grey - Darkest) * 255 div (Lightest - Darkest);
  for Y := 0 to Height - 1 do
    for X := 0 to Width - 1 do
      A[Y, X] := Table[A[Y, X]];
end;

function EdgePixels(var A: Image): LongInt;
var
  X, Y, GX, GY: Integer;
  Count: LongInt;
begin
  Count := 0;
  for Y := 1 to Height - 2 do
    for X := 1 to Width - 2 do
    begin
      GX := A[Y - 1, X + 1] + 2 * A[Y, X + 1] + A[Y + 1, X + 1]
        - A[Y - 1, X - 1] - 2 * A[Y, X - 1] - A[Y + 1, X - 1];
      GY := A[Y + 1, X - 1] + 2 * A[Y + 1, X] + A[Y + 1, X + 1]
        - A[Y - 1, X - 1] - 2 * A[Y - 1, X] - A[Y - 1, X + 1];
      if Abs(GX) + Abs(GY) > 200 then
        Inc(Count);
    end;
  EdgePixels := Count;
end;

{ The grey that makes the variance between the two classes greatest. }
function Otsu(var A: Image): Byte;
var
  H: Histogram;
  X, Y, Grey: Integer;
  Below, Above, SumBelow, Sum: LongInt;
  Variance, Best: Double;
begin
  FillChar(H, SizeOf(H), 0);
  for Y := 0 to Height - 1 do
    for X := 0 to Width - 1 do
      Inc(H[A[Y, X]]);
  Sum := 0;
  for Grey := 0 to 255 do
    Inc(Sum, Grey * H[Grey]);
  Below := 0;
  SumBelow := 0;
  Best := 0;
  Otsu := 0;
  for Grey := 0 to 255 do
  begin
    Inc(Below, H[Grey]);
    Inc(SumBelow, Grey * H[Grey]);
    Above := LongInt(Width) * Height - Below;
    if (H[Grey] > 0) and (Above > 0) then
    begin
      Variance := Sqr(SumBelow / Below - (Sum - SumBelow) / Above) * Below * Above;
      if Variance > Best then
      begin
        Best := Variance;
        Otsu := Grey;
      end;
    end;
  end;
end;

{ Thresholds, erodes and dilates.  The frame of Target ends up clear. }
procedure Segment(var A, Spare, Target: Image; Level: Byte);
var
  X, Y: Integer;
begin
  for Y := 0 to Height - 1 do
  begin
    FillChar(Spare[Y], Width, 0);
    FillChar(Target[Y], Width, 0);
    for X := 0 to Width - 1 do
      A[Y, X] := Ord(A[Y, X] > Level);
  end;
  for Y := 1 to Height - 2 do
    for X := 1 to Width - 2 do
      Spare[Y, X] := A[Y, X] and A[Y - 1, X] and A[Y + 1, X] and A[Y, X - 1] and A[Y, X + 1];
  for Y := 1 to Height - 2 do
    for X := 1 to Width - 2 do
      Target[Y, X] := Spare[Y, X] or Spare[Y - 1, X] or Spare[Y + 1, X]
        or Spare[Y, X - 1] or Spare[Y, X + 1];
end;

procedure CountGrains(var A: Image);
var
  X, Y: Integer;
  Top: LongInt;
  P: Point;

  procedure Visit(X, Y: Integer);
  begin
    if A[Y, X] <> 0 then
    begin
      A[Y, X] := 0;
      Inc(Area);
      Inc(Top);
      Stack[Top].X := X;
      Stack[Top].Y := Y;
    end;
  end;

begin
  Top := 0;
  for Y := 1 to Height - 2 do
    for X := 1 to Width - 2 do
      if A[Y, X] <> 0 then
      begin
        Inc(Grains);
        Visit(X, Y);
        while Top > 0 do
        begin
          P := Stack[Top];
          Dec(Top);
          Visit(P.X - 1, P.Y);
          Visit(P.X + 1, P.Y);
          Visit(P.X, P.Y - 1);
          Visit(P.X, P.Y + 1);
        end;
      end;
end;

var
  Level: Byte;
begin
  ReadLn(Width, Height, Pictures);
  New(Photo);
  New(Work);
  New(Mask);
  Seed := 77;
  Grains := 0;
  Area := 0;
  Edges := 0;
  Thresholds := 0;
  for Picture := 1 to Pictures do
  begin
    Photograph(Photo^);
    Despeckle(Photo^, Work^);
    Blur(Work^, Photo^);
    Stretch(Work^);
    Inc(Edges, EdgePixels(Work^));
    Level := Otsu(Work^);
    Inc(Thresholds, Level);
    Segment(Work^, Photo^, Mask^, Level);
    CountGrains(Mask^);
  end;
  WriteLn('grains            ', Grains:10);
  WriteLn('their area        ', Area:10);
  WriteLn('edge pixels       ', Edges:10);
  WriteLn('sum of thresholds ', Thresholds:10);
  Dispose(Mask);
  Dispose(Work);
  Dispose(Photo);
end.

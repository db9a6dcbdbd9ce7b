program RayTracer;
{ A recursive ray tracer: a spiral of spheres over a chequered floor, two lamps,
  shadows, highlights and mirrors.  It prints a thumbnail of the picture and the
  mean of each colour.
  Input: width, height, the number of spheres. }
{$mode objfpc}{$H+}

const
  MaxDepth = 4;
  Epsilon = 1e-6;
  Nowhere = 1048576;
  Shades = ' .:-=+*#%@';

type
  TVec = record
    X, Y, Z: Double;
  end;
  TRay = record
    Origin, Direction: TVec;
  end;
  TMaterial = record
    Colour: TVec;
    Mirror, Gloss: Double;
  end;
  TSphere = record
    Centre: TVec;
    Radius: Double;
    Material: TMaterial;
  end;
  TLamp = record
    Position, Colour: TVec;
  end;
  THit = record
    Point, Normal: TVec;
    Material: TMaterial;
  end;
  TPixel = record
    R, G, B: Byte;
  end;

var
  Spheres: array of TSphere;
  Lamps: array[0..1] of TLamp;
  Picture: array of array of TPixel;
  Width, Height: Integer;

function Vec(X, Y, Z: Double): TVec; inline;
begin
  Result.X := X;
  Result.Y := Y;
  Result.Z := Z;
end;

function Add(const A, B: TVec): TVec; inline;
begin
  Result := Vec(A.X + B.X, A.Y + B.Y, A.Z + B.Z);
end;

function Sub(const A, B: TVec): TVec; inline;
begin
  Result := Vec(A.X - B.X, A.Y - B.Y, A.Z - B.Z);
end;

function Scale(const A: TVec; K: Double): TVec; inline;
begin
  Result := Vec(K * A.X, K * A.Y, K * A.Z);
end;

function Tint(const A, B: TVec): TVec; inline;
begin
  Result := Vec(A.X * B.X, A.Y * B.Y, A.Z * B.Z);
end;

function Dot(const A, B: TVec): Double; inline;
begin
  Result := A.X * B.X + A.Y * B.Y + A.Z * B.Z;
end;

function Normalized(const A: TVec): TVec;
begin
  Result := Scale(A, 1 / Sqrt(Dot(A, A)));
end;

procedure BuildScene(Count: Integer);
var
  I: Integer;
  Angle, Distance: Double;
begin
  SetLength(Spheres, Count);
  for I := 0 to Count - 1 do
    with Spheres[I] do
    begin
      Angle := 2.39996 * I;
      Distance := 0.9 * Sqrt(I);
      Radius := 0.3 + 0.1 * (I mod 4);
      Centre := Vec(Distance * Cos(Angle), Radius, 7 + Distance * Sin(Angle));
      Material.Colour := Vec((1 + I mod 3) / 3, (1 + I mod 5) / 5, (1 + I mod 7) / 7);
      Material.Mirror := 0.3 * (I mod 3);
      Material.Gloss := 0.6;
    end;
  Lamps[0].Position := Vec(-6, 9, 1);
  Lamps[0].Colour := Vec(0.7, 0.65, 0.6);
  Lamps[1].Position := Vec(7, 5, 3);
  Lamps[1].Colour := Vec(0.3, 0.35, 0.45);
end;

{ How far along the ray the sphere is, or Nowhere. }
function DistanceTo(const Sphere: TSphere; const Ray: TRay): Double;
var
  ToCentre: TVec;
  B, Discriminant: Double;
begin
  ToCentre := Sub(Sphere.Centre, Ray.Origin);
  B := Dot(ToCentre, Ray.Direction);
  Discriminant := Sqr(B) - Dot(ToCentre, ToCentre) + Sqr(Sphere.Radius);
  if Discriminant < 0 then
    Exit(Nowhere);
  Result := B - Sqrt(Discriminant);
  if Result < Epsilon then
    Result := Nowhere;
end;

function FindHit(const Ray: TRay; out Hit: THit): Boolean;
var
  I, Nearest: Integer;
  T, Best: Double;
begin
  Best := Nowhere;
  Nearest := -1;
  for I := 0 to High(Spheres) do
  begin
    T := DistanceTo(Spheres[I], Ray);
    if T < Best then
    begin
      Best := T;
      Nearest := I;
    end;
  end;
  if Nearest >= 0 then
  begin
    Hit.Point := Add(Ray.Origin, Scale(Ray.Direction, Best));
    Hit.Normal := Normalized(Sub(Hit.Point, Spheres[Nearest].Centre));
    Hit.Material := Spheres[Nearest].Material;
    Exit(True);
  end;
  { The spheres stand on the floor, so it hides none of them. }
  Result := Ray.Direction.Y < -0.01;
  if Result then
  begin
    Hit.Point := Add(Ray.Origin, Scale(Ray.Direction, -Ray.Origin.Y / Ray.Direction.Y));
    Hit.Normal := Vec(0, 1, 0);
    if Odd(Trunc(Hit.Point.X + 1000.3183) + Trunc(Hit.Point.Z + 1000.2718)) then
      Hit.Material.Colour := Vec(0.9, 0.9, 0.9)
    else
      Hit.Material.Colour := Vec(0.2, 0.2, 0.3);
    Hit.Material.Mirror := 0.2;
    Hit.Material.Gloss := 0;
  end;
end;

function InShadow(const Ray: TRay): Boolean;
var
  I: Integer;
begin
  for I := 0 to High(Spheres) do
    if DistanceTo(Spheres[I], Ray) < Nowhere then
      Exit(True);
  Result := False;
end;

function Trace(const Ray: TRay; Depth: Integer): TVec;
var
  Hit: THit;
  Bounce, ToLamp: TRay;
  L, K: Integer;
  Diffuse, Shine: Double;
begin
  if not FindHit(Ray, Hit) then
    Exit(Scale(Vec(0.3, 0.5, 0.9), 0.6 + 0.4 * Ray.Direction.Y));
  Bounce.Origin := Hit.Point;
  Bounce.Direction := Sub(Ray.Direction, Scale(Hit.Normal, 2 * Dot(Ray.Direction, Hit.Normal)));
  Result := Scale(Hit.Material.Colour, 0.1);
  for L := Low(Lamps) to High(Lamps) do
  begin
    ToLamp.Origin := Hit.Point;
    ToLamp.Direction := Normalized(Sub(Lamps[L].Position, Hit.Point));
    Diffuse := Dot(Hit.Normal, ToLamp.Direction);
    if (Diffuse <= 0) or InShadow(ToLamp) then
      Continue;
    Result := Add(Result, Scale(Tint(Hit.Material.Colour, Lamps[L].Colour), Diffuse));
    Shine := Dot(Bounce.Direction, ToLamp.Direction);
    if Shine > 0 then
    begin
      for K := 1 to 5 do
        Shine := Sqr(Shine);
      Result := Add(Result, Scale(Lamps[L].Colour, Hit.Material.Gloss * Shine));
    end;
  end;
  if (Depth < MaxDepth) and (Hit.Material.Mirror > 0) then
    Result := Add(Result, Scale(Trace(Bounce, Depth + 1), Hit.Material.Mirror));
end;

function ToByte(Light: Double): Byte;
begin
  if Light >= 1 then
    Result := 255
  else
    Result := Trunc(255 * Sqrt(Light));
end;

procedure Render;
var
  Row, Col: Integer;
  Ray: TRay;
  Colour: TVec;
begin
  SetLength(Picture, Height, Width);
  Ray.Origin := Vec(0.1, 3, -2);
  for Row := 0 to Height - 1 do
    for Col := 0 to Width - 1 do
    begin
      Ray.Direction := Normalized(Vec((Col - Width / 2) / Width, (Height / 8 - Row) / Width, 1));
      Colour := Trace(Ray, 0);
      with Picture[Row, Col] do
      begin
        R := ToByte(Colour.X);
        G := ToByte(Colour.Y);
        B := ToByte(Colour.Z);
      end;
    end;
end;

procedure Summarize;
var
  Row, Col: Integer;
  Red, Green, Blue: Int64;
  Line: string;
begin
  for Row := 0 to 11 do
  begin
    Line := '|';
    for Col := 0 to 47 do
      with Picture[Row * Height div 12, Col * Width div 48] do
        Line := Line + Shades[1 + (R + G + B) div 77];
    WriteLn(Line, '|');
  end;
  Red := 0;
  Green := 0;
  Blue := 0;
  for Row := 0 to Height - 1 do
    for Col := 0 to Width - 1 do
    begin
      Inc(Red, Picture[Row, Col].R);
      Inc(Green, Picture[Row, Col].G);
      Inc(Blue, Picture[Row, Col].B);
    end;
  WriteLn('mean colour', Red / (Width * Height):9:3, Green / (Width * Height):9:3,
    Blue / (Width * Height):9:3);
end;

var
  Count: Integer;
begin
  ReadLn(Width, Height, Count);
  BuildScene(Count);
  Render;
  Summarize;
end.

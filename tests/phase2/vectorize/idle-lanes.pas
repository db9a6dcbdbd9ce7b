{ flags: --machine=avx2 }
program IdleLanes(output);
{ Iterations that store nothing share their record with one that does, and must leave it alone. }
const Size = 200; Groups = 16;
var
  Whole: array[0..Groups] of record X, Y: integer end;
  Part: array[0..Groups] of record X, Y: real end;
  Group, Gain: array[1..Size] of integer;
  I: integer;

procedure ThroughList;
var I, J: integer;
begin
  {!vpc independent}
  for I := 1 to Size do
  begin
    J := Group[I] mod Groups;
    if Gain[I] > 0 then
    begin
      Whole[J].X := Whole[J].X + Gain[I];
      Whole[J].Y := Whole[J].Y + I
    end
  end
end;

procedure ByQuotient;
var I: integer;
begin
  {!vpc independent}
  for I := 1 to Size do
    if Gain[I] > 0 then
    begin
      Part[I div Groups].X := Part[I div Groups].X + Gain[I];
      Part[I div Groups].Y := Part[I div Groups].Y + I
    end
end;

begin
  for I := 1 to Size do
  begin
    Group[I] := I div Groups;
    Gain[I] := ord(I mod Groups = 1)
  end;
  ThroughList;
  ByQuotient;
  for I := 0 to Groups do
    writeln(Whole[I].X:2, Whole[I].Y:5, Part[I].X:5:1, Part[I].Y:7:1)
end.

program Scans(output);
{ Running extremes that gain a constant in each step: rows of alignments, also with huge numbers. }
const Size = 150;
var
  Given, Row, Down: array[0..Size] of integer;
  Length, Round: integer;

function Min(A, B: integer): integer;
begin
  if A < B then Min := A else Min := B
end;

function Max(A, B: integer): integer;
begin
  if A > B then Max := A else Max := B
end;

procedure Distance;
var J: integer;
begin
  for J := 1 to Length do { expect: vector }
    Row[J] := Min(Given[J - 1], Min(Given[J], Row[J - 1]) + 1)
end;

procedure AffineGaps;
var J, Across: integer;
begin
  Across := 0;
  for J := 1 to Length do { expect: vector }
  begin
    Across := Max(Across - 1, Row[J - 1] - 10);
    Row[J] := Max(Max(Given[J], 0), Across);
    Down[J] := Across
  end
end;

procedure Backwards;
var J, Best: integer;
begin
  Best := -5;
  for J := Length downto 1 do { expect: vector }
  begin
    Down[J] := Best;
    Best := Max(Best, Given[J])
  end
end;

procedure Show;
var J, Sum: integer;
begin
  Sum := 0;
  for J := 0 to Size do
    Sum := (3 * Sum + Row[J] mod 1009 + 2 * (Down[J] mod 1013)) mod 100003;
  write(Sum:7)
end;

procedure Fill;
var J: integer;
begin
  for J := 0 to Size do
  begin
    Given[J] := (J * J * 37 + Round * 11) mod 101 - 20;
    if (J + Round) mod 47 = 0 then Given[J] := 300 - 600 * (J mod 2);
    if (Round mod 3 = 0) and (J mod 70 = 20) then Given[J] := maxint - 1;
    if (Round mod 3 = 1) and (J = 90) then Given[J] := 1000 - maxint;
    Row[J] := Round;
    Down[J] := 0
  end
end;

begin
  for Round := 0 to 9 do
  begin
    Length := Size - Round * 16;
    Fill; Distance; Show;
    Fill; AffineGaps; Show;
    Fill; Backwards; Show;
    writeln
  end
end.

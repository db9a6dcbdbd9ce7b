program CancellingSubscripts(output);
{ Stores to neighbouring elements, of which one has a subscript that only looks irregular. }
const Size = 40; Last = 200;
var
  A, B, C: array[0..Last] of real;
  Shift: array[0..Size] of integer;
  I, J: integer;
  Sum: real;
begin
  for I := 0 to Size do
    Shift[I] := I * I mod 7;
  for I := 0 to Size do { expect: vector }
  begin
    J := 4 * I - Shift[I];
    A[4 * I] := I; A[4 * I + 1] := -I; A[4 * I + 2] := 1; A[J + Shift[I] + 3] := J
  end;
  for I := 0 to Size do { expect: vector }
  begin
    J := 4 * I - Shift[I];
    B[J + Shift[I]] := J; B[4 * I + 1] := -I; B[4 * I + 2] := 1; B[4 * I + 3] := J
  end;
  for I := 0 to Size do { expect: vector }
  begin
    J := 2 * I - Shift[I];
    C[2 * I] := J; C[J + Shift[I] + 1] := I
  end;
  Sum := 0;
  for I := 0 to Last do
    Sum := Sum + I * (A[I] + 3 * B[I] + 7 * C[I]);
  writeln(Sum:1:1)
end.

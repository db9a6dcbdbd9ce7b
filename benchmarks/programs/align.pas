program Align;
{ Searches a library of DNA sequences for relatives of a query.  Every sequence
  gets a count of shared words, its edit distance and its best local alignment
  with affine gaps (Smith-Waterman, in Gotoh's form).  The best few are then
  aligned from end to end (Needleman-Wunsch), with a traceback.
  Input: the length of the query, the size of the library. }
{$mode delphi}

const
  Bases: string = 'ACGT';
  Match = 5;
  Mismatch = -4;
  GapOpen = 10;
  GapExtend = 1;
  LinearGap = 6;
  WordLength = 6;
  Shown = 3;

type
  TEntry = record
    Sequence: string;
    Number, Words, Distance, Score: Integer;
  end;

var
  State: Cardinal = 2463534242;

function Roll(Sides: Integer): Integer;
begin
  State := State xor Cardinal(State shl 13);
  State := State xor (State shr 17);
  State := State xor Cardinal(State shl 5);
  Result := (State shr 1) mod Cardinal(Sides);
end;

function Max(A, B: Integer): Integer; inline;
begin
  if A > B then Result := A else Result := B;
end;

function Min(A, B: Integer): Integer; inline;
begin
  if A < B then Result := A else Result := B;
end;

function Similarity(A, B: Char): Integer; inline;
begin
  if A = B then Result := Match else Result := Mismatch;
end;

function RandomSequence(Count: Integer): string;
var
  I: Integer;
begin
  SetLength(Result, Count);
  for I := 1 to Count do
    Result[I] := Bases[1 + Roll(4)];
end;

{ A copy in which about Rate bases in a hundred are changed, lost or added. }
function Mutated(const S: string; Rate: Integer): string;
var
  I: Integer;
begin
  Result := '';
  for I := 1 to Length(S) do
    if Roll(100) >= Rate then
      Result := Result + S[I]
    else
      case Roll(4) of
        0: ;
        1: Result := Result + S[I] + Bases[1 + Roll(4)];
      else
        Result := Result + Bases[1 + Roll(4)];
      end;
end;

function WordAt(const S: string; Start: Integer): Integer;
var
  I: Integer;
begin
  Result := 0;
  for I := Start to Start + WordLength - 1 do
    Result := 4 * Result + (Ord(S[I]) shr 1) and 3;
end;

function SharedWords(const A, B: string): Integer;
var
  Seen: array[0..1 shl (2 * WordLength) - 1] of Boolean;
  I: Integer;
begin
  FillChar(Seen, SizeOf(Seen), 0);
  for I := 1 to Length(A) - WordLength + 1 do
    Seen[WordAt(A, I)] := True;
  Result := 0;
  for I := 1 to Length(B) - WordLength + 1 do
    if Seen[WordAt(B, I)] then
      Inc(Result);
end;

function EditDistance(const A, B: string): Integer;
var
  Previous, Current, Spare: array of Integer;
  I, J: Integer;
begin
  SetLength(Previous, Length(B) + 1);
  SetLength(Current, Length(B) + 1);
  for J := 0 to Length(B) do
    Previous[J] := J;
  for I := 1 to Length(A) do
  begin
    Current[0] := I;
    for J := 1 to Length(B) do
      Current[J] := Min(Previous[J - 1] + Ord(A[I] <> B[J]),
        Min(Previous[J], Current[J - 1]) + 1);
    Spare := Previous;
    Previous := Current;
    Current := Spare;
  end;
  Result := Previous[Length(B)];
end;

function LocalScore(const A, B: string): Integer;
var
  H, Down: array of Integer;
  I, J, Across, Diagonal, Best: Integer;
begin
  SetLength(H, Length(B) + 1);
  SetLength(Down, Length(B) + 1);
  Result := 0;
  for I := 1 to Length(A) do
  begin
    Diagonal := 0;
    Across := 0;
    for J := 1 to Length(B) do
    begin
      Down[J] := Max(Down[J] - GapExtend, H[J] - GapOpen);
      Across := Max(Across - GapExtend, H[J - 1] - GapOpen);
      Best := Max(Max(0, Diagonal + Similarity(A[I], B[J])), Max(Down[J], Across));
      Diagonal := H[J];
      H[J] := Best;
      if Best > Result then
        Result := Best;
    end;
  end;
end;

procedure ShowGlobalAlignment(const A, B: string);
var
  F: array of array of Integer;
  I, J, Same: Integer;
  Upper, Lower: string;
begin
  SetLength(F, Length(A) + 1, Length(B) + 1);
  for I := 0 to Length(A) do
    F[I, 0] := -LinearGap * I;
  for J := 0 to Length(B) do
    F[0, J] := -LinearGap * J;
  for I := 1 to Length(A) do
    for J := 1 to Length(B) do
      F[I, J] := Max(F[I - 1, J - 1] + Similarity(A[I], B[J]),
        Max(F[I - 1, J], F[I, J - 1]) - LinearGap);

  Upper := '';
  Lower := '';
  Same := 0;
  I := Length(A);
  J := Length(B);
  while (I > 0) or (J > 0) do
    if (I > 0) and (J > 0) and (F[I, J] = F[I - 1, J - 1] + Similarity(A[I], B[J])) then
    begin
      Upper := A[I] + Upper;
      Lower := B[J] + Lower;
      if A[I] = B[J] then
        Inc(Same);
      Dec(I);
      Dec(J);
    end
    else if (I > 0) and (F[I, J] = F[I - 1, J] - LinearGap) then
    begin
      Upper := A[I] + Upper;
      Lower := '-' + Lower;
      Dec(I);
    end
    else
    begin
      Upper := '-' + Upper;
      Lower := B[J] + Lower;
      Dec(J);
    end;
  WriteLn('  global score ', F[Length(A), Length(B)], ', ', Same, ' of ', Length(Upper), ' alike');
  WriteLn('  ', Copy(Upper, 1, 70));
  WriteLn('  ', Copy(Lower, 1, 70));
end;

procedure SortByScore(var Entries: array of TEntry);
var
  I, J: Integer;
  Moving: TEntry;
begin
  for I := 1 to High(Entries) do
  begin
    Moving := Entries[I];
    J := I;
    while (J > 0) and (Entries[J - 1].Score < Moving.Score) do
    begin
      Entries[J] := Entries[J - 1];
      Dec(J);
    end;
    Entries[J] := Moving;
  end;
end;

var
  Query: string;
  Entries: array of TEntry;
  QueryLength, Count, I, Scores, Distances: Integer;
begin
  ReadLn(QueryLength, Count);
  Query := RandomSequence(QueryLength);
  SetLength(Entries, Count);
  Scores := 0;
  Distances := 0;
  for I := 0 to Count - 1 do
    with Entries[I] do
    begin
      Number := I + 1;
      if I mod 5 = 0 then
        Sequence := Mutated(Query, 10 + Roll(50))
      else
        Sequence := RandomSequence(QueryLength div 2 + Roll(QueryLength));
      Words := SharedWords(Query, Sequence);
      Distance := EditDistance(Query, Sequence);
      Score := LocalScore(Query, Sequence);
      Inc(Scores, Score);
      Inc(Distances, Distance);
    end;
  WriteLn('sum of scores ', Scores, ', of distances ', Distances);
  SortByScore(Entries);
  for I := 0 to Min(Shown, Count) - 1 do
    with Entries[I] do
    begin
      WriteLn('sequence ', Number, ': score ', Score, ', distance ', Distance, ', words ', Words);
      ShowGlobalAlignment(Query, Sequence);
    end;
end.

program Sorting;
{ Five classic sorts, each on four kinds of data.  Every result is checked, and
  binary searches then look up keys in it.
  Input: the number of keys, rounds. }
{$IFDEF FPC}{$MODE TP}{$ENDIF}

const
  MaxKeys = 200000;
  KeyRange = 1000000;

type
  KeyArray = array[1..MaxKeys] of LongInt;
  Method = (Quick, Heap, Merge, Shell, Radix);
  Pattern = (Scattered, NearlySorted, Reversed, FewValues);

const
  MethodName: array[Method] of string[10] =
    ('quicksort', 'heapsort', 'mergesort', 'Shellsort', 'radix sort');

var
  Original, Keys, Spare: KeyArray;
  N, Rounds, Seed: LongInt;

function Rand(Limit: LongInt): LongInt;
begin
  Seed := 16807 * (Seed mod 127773) - 2836 * (Seed div 127773);
  if Seed <= 0 then
    Inc(Seed, MaxLongInt);
  Rand := Seed mod Limit;
end;

procedure Swap(var A, B: LongInt);
var
  T: LongInt;
begin
  T := A;
  A := B;
  B := T;
end;

procedure Generate(Kind: Pattern);
var
  I: LongInt;
begin
  for I := 1 to N do
    case Kind of
      Scattered: Original[I] := Rand(KeyRange);
      NearlySorted: Original[I] := 4 * I + Rand(100);
      Reversed: Original[I] := 4 * (N - I);
      FewValues: Original[I] := 1000 * Rand(20);
    end;
end;

procedure InsertionSort(var A: KeyArray; Lo, Hi, Gap: LongInt);
var
  I, J, Key: LongInt;
begin
  for I := Lo + Gap to Hi do
  begin
    Key := A[I];
    J := I;
    while (J - Gap >= Lo) and (A[J - Gap] > Key) do
    begin
      A[J] := A[J - Gap];
      Dec(J, Gap);
    end;
    A[J] := Key;
  end;
end;

procedure QuickSort(var A: KeyArray; Lo, Hi: LongInt);
var
  I, J, Pivot: LongInt;
begin
  if Hi - Lo < 12 then
  begin
    InsertionSort(A, Lo, Hi, 1);
    Exit;
  end;
  Pivot := A[(Lo + Hi) div 2];
  I := Lo;
  J := Hi;
  repeat
    while A[I] < Pivot do Inc(I);
    while A[J] > Pivot do Dec(J);
    if I <= J then
    begin
      Swap(A[I], A[J]);
      Inc(I);
      Dec(J);
    end;
  until I > J;
  QuickSort(A, Lo, J);
  QuickSort(A, I, Hi);
end;

procedure HeapSort(var A: KeyArray);
var
  I: LongInt;

  procedure SiftDown(Root, Last: LongInt);
  var
    Child, Key: LongInt;
  begin
    Key := A[Root];
    Child := 2 * Root;
    while Child <= Last do
    begin
      if (Child < Last) and (A[Child + 1] > A[Child]) then
        Inc(Child);
      if Key >= A[Child] then
        Break;
      A[Root] := A[Child];
      Root := Child;
      Child := 2 * Root;
    end;
    A[Root] := Key;
  end;

begin
  for I := N div 2 downto 1 do
    SiftDown(I, N);
  for I := N downto 2 do
  begin
    Swap(A[1], A[I]);
    SiftDown(1, I - 1);
  end;
end;

procedure MergeSort(var A: KeyArray; Lo, Hi: LongInt);
var
  Mid, I, J, K: LongInt;
begin
  if Lo >= Hi then
    Exit;
  Mid := (Lo + Hi) div 2;
  MergeSort(A, Lo, Mid);
  MergeSort(A, Mid + 1, Hi);
  for I := Lo to Mid do
    Spare[I] := A[I];
  I := Lo;
  J := Mid + 1;
  K := Lo;
  while I <= Mid do
  begin
    if (J <= Hi) and (A[J] < Spare[I]) then
    begin
      A[K] := A[J];
      Inc(J);
    end
    else
    begin
      A[K] := Spare[I];
      Inc(I);
    end;
    Inc(K);
  end;
end;

procedure ShellSort(var A: KeyArray);
var
  Gap: LongInt;
begin
  Gap := 1;
  while Gap < N div 3 do
    Gap := 3 * Gap + 1;
  repeat
    InsertionSort(A, 1, N, Gap);
    Gap := Gap div 3;
  until Gap = 0;
end;

{ A byte at a time, the lowest first; three bytes hold any key. }
procedure RadixSort(var A: KeyArray);
var
  Count: array[0..255] of LongInt;
  Pass, Digit: Integer;
  I: LongInt;
begin
  for Pass := 0 to 2 do
  begin
    FillChar(Count, SizeOf(Count), 0);
    for I := 1 to N do
      Inc(Count[(A[I] shr (8 * Pass)) and 255]);
    for Digit := 1 to 255 do
      Inc(Count[Digit], Count[Digit - 1]);
    for I := N downto 1 do
    begin
      Digit := (A[I] shr (8 * Pass)) and 255;
      Spare[Count[Digit]] := A[I];
      Dec(Count[Digit]);
    end;
    Move(Spare, A, N * SizeOf(LongInt));
  end;
end;

function IsSorted(var A: KeyArray): Boolean;
var
  I: LongInt;
begin
  IsSorted := False;
  for I := 2 to N do
    if A[I - 1] > A[I] then
      Exit;
  IsSorted := True;
end;

function Contains(var A: KeyArray; Key: LongInt): Boolean;
var
  Lo, Hi, Mid: LongInt;
begin
  Lo := 1;
  Hi := N;
  while Lo < Hi do
  begin
    Mid := (Lo + Hi) div 2;
    if A[Mid] < Key then Lo := Mid + 1 else Hi := Mid;
  end;
  Contains := A[Lo] = Key;
end;

function Checksum(var A: KeyArray): LongInt;
var
  I, Sum: LongInt;
begin
  Sum := 0;
  for I := 1 to N do
    Inc(Sum, (A[I] xor I) and 1023);
  Checksum := Sum;
end;

procedure Exercise(How: Method);
var
  Kind: Pattern;
  R, I, Sorted, Found, Sum: LongInt;
begin
  Seed := 1993;
  Sorted := 0;
  Found := 0;
  Sum := 0;
  for R := 1 to Rounds do
    for Kind := Scattered to FewValues do
    begin
      Generate(Kind);
      for I := 1 to N do
        Keys[I] := Original[I];
      case How of
        Quick: QuickSort(Keys, 1, N);
        Heap: HeapSort(Keys);
        Merge: MergeSort(Keys, 1, N);
        Shell: ShellSort(Keys);
        Radix: RadixSort(Keys);
      end;
      if IsSorted(Keys) then
        Inc(Sorted);
      for I := 1 to N div 20 do
        if Contains(Keys, Original[I] + I mod 2) then
          Inc(Found);
      Sum := (Sum + Checksum(Keys)) mod 1000003;
    end;
  WriteLn(MethodName[How]:10, Sorted:8, Found:10, Sum:10);
end;

var
  How: Method;
begin
  ReadLn(N, Rounds);
  WriteLn('    method  sorted     found  checksum');
  for How := Quick to Radix do
    Exercise(How);
end.

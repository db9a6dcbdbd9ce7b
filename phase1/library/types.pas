{ Types, and what stands for Classes, CThreads and CMem: many programs name those and use nothing of
  them. }
unit Types;
interface

type
  TBooleanDynArray = array of Boolean;
  TByteDynArray = array of Byte;
  TWordDynArray = array of Word;
  TIntegerDynArray = array of LongInt;
  TCardinalDynArray = array of Cardinal;
  TInt64DynArray = array of Int64;
  TQWordDynArray = array of QWord;
  TSingleDynArray = array of Single;
  TDoubleDynArray = array of Double;
  TStringDynArray = array of AnsiString;
  TPoint = record x, y: LongInt end;

function Point(x, y: LongInt): TPoint;

implementation

function Point(x, y: LongInt): TPoint;
begin
  Result.x := x;
  Result.y := y
end;

end.

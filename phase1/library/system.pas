{ What every program with extensions can use without naming it.

  The implementation is seen by the other units of the library, and by the compiler, which rewrites
  its intrinsics as calls of it. A routine that is `external` is a service of the run-time library
  (ir/services.def). A parameter of type vpc_Characters takes any string without a copy, and one of
  type vpc_AnyFile any file. A routine on vpc_Real, which has 64 bits, is followed by a twin on
  Extended (phase1/check/promotion.c). Library code has no checks: a routine that can fail calls Fail. }
unit System;
{$H+}
interface

type
  Int8 = ShortInt;   Int16 = SmallInt;  Int32 = LongInt;
  UInt8 = Byte;      UInt16 = Word;     UInt32 = LongWord;  UInt64 = QWord;
  Cardinal = LongWord;  DWord = LongWord;
  SizeInt = Int64;   SizeUInt = QWord;
  PtrInt = Int64;    PtrUInt = QWord;
  NativeInt = Int64; NativeUInt = QWord;
  Double = Real;     ValReal = Extended;  TDateTime = Double;
  AnsiChar = Char;   RawByteString = AnsiString;  UTF8String = AnsiString;
  OpenString = ShortString;
  TextFile = Text;   THandle = LongInt;

  PByte = ^Byte;         PShortInt = ^ShortInt;  PWord = ^Word;     PSmallInt = ^SmallInt;
  PLongInt = ^LongInt;   PInteger = ^LongInt;    PInt64 = ^Int64;   PQWord = ^QWord;
  PLongWord = ^LongWord; PCardinal = ^LongWord;  PDWord = ^LongWord;
  PSingle = ^Single;     PDouble = ^Double;      PExtended = ^Extended;
  PBoolean = ^Boolean;   PPointer = ^Pointer;    PAnsiChar = PChar;
  PSizeInt = ^SizeInt;   PText = ^Text;          PShortString = ^ShortString;
  PAnsiString = ^AnsiString;
  TBoundArray = array of SizeInt;
  TFPCHeapStatus = record CurrHeapUsed: PtrUInt end;

const
  MaxSmallInt = 32767;
  MaxLongInt = 2147483647;
  Pi = 3.14159265358979323846;
  LineEnding = #10;
  sLineBreak = LineEnding;
  DirectorySeparator = '/';
  StdInputHandle = 0;  StdOutputHandle = 1;  StdErrorHandle = 2;

var
  ExitCode: LongInt;
  RandSeed: LongWord;
  FileMode: Byte;
  StdErr, ErrOutput: Text;
  StdOut: Text;

procedure Halt(code: LongInt = 0);
procedure RunError(code: Word = 0);
function ParamCount: LongInt;
function ParamStr(position: LongInt): AnsiString;

function Int(x: vpc_Real): vpc_Real;
function Int(x: Extended): Extended;
function Frac(x: vpc_Real): vpc_Real;
function Frac(x: Extended): Extended;
function Lo(x: Byte): Byte;
function Lo(x: SmallInt): Byte;
function Lo(x: Word): Byte;
function Lo(x: LongInt): Word;
function Lo(x: LongWord): Word;
function Lo(x: Int64): LongWord;
function Lo(x: QWord): LongWord;
function Hi(x: Byte): Byte;
function Hi(x: SmallInt): Byte;
function Hi(x: Word): Byte;
function Hi(x: LongInt): Word;
function Hi(x: LongWord): Word;
function Hi(x: Int64): LongWord;
function Hi(x: QWord): LongWord;
function Swap(x: SmallInt): SmallInt;
function Swap(x: Word): Word;
function Swap(x: LongInt): LongInt;
function Swap(x: LongWord): LongWord;
function Swap(x: Int64): Int64;
function Swap(x: QWord): QWord;
function RolDWord(x: LongWord; count: Byte = 1): LongWord;
function RorDWord(x: LongWord; count: Byte = 1): LongWord;
function RolQWord(x: QWord; count: Byte = 1): QWord;
function RorQWord(x: QWord; count: Byte = 1): QWord;
function SarLongInt(x: LongInt; count: Byte = 1): LongInt;
function SarInt64(x: Int64; count: Byte = 1): Int64;
function PopCnt(x: QWord): Byte;
function BsfDWord(x: LongWord): LongWord;
function BsrDWord(x: LongWord): LongWord;
function BsfQWord(x: QWord): LongWord;
function BsrQWord(x: QWord): LongWord;
function SwapEndian(x: Word): Word;
function SwapEndian(x: LongWord): LongWord;
function SwapEndian(x: QWord): QWord;

procedure Randomize;
function Random: vpc_Real;
function Random(limit: LongInt): LongInt;
function Random(limit: Int64): Int64;

function UpCase(c: Char): Char;
function UpCase(const s: vpc_Characters): AnsiString;
function LowerCase(c: Char): Char;
function LowerCase(const s: vpc_Characters): AnsiString;
function Pos(c: Char; const whole: vpc_Characters; start: SizeInt = 1): SizeInt;
function Pos(const part, whole: vpc_Characters; start: SizeInt = 1): SizeInt;
function StringOfChar(c: Char; count: SizeInt): AnsiString;
function Space(count: Byte): ShortString;
function HexStr(x: Int64; digits: Byte): ShortString;
function OctStr(x: Int64; digits: Byte): ShortString;
function BinStr(x: Int64; digits: Byte): ShortString;
function StrLen(p: PChar): SizeInt;
function StrPas(p: PChar): AnsiString;
procedure SetString(out s: AnsiString; p: PChar; count: SizeInt);
procedure UniqueString(var s: AnsiString);

procedure FillChar(var x; count: SizeInt; value: Byte); external 'fill_bytes';
procedure FillChar(var x; count: SizeInt; value: Char); external 'fill_bytes';
procedure FillChar(var x; count: SizeInt; value: Boolean); external 'fill_bytes';
procedure FillByte(var x; count: SizeInt; value: Byte); external 'fill_bytes';
procedure FillWord(var x; count: SizeInt; value: Word);
procedure FillDWord(var x; count: SizeInt; value: LongWord);
procedure FillQWord(var x; count: SizeInt; value: QWord);
procedure Move(const source; var target; count: SizeInt); external 'move_bytes';
function CompareByte(const a, b; count: SizeInt): SizeInt; external 'compare_strings';
function AllocMem(size: SizeInt): Pointer;
function MemSize(p: Pointer): SizeInt;
procedure FreeMem(p: Pointer);
procedure FreeMem(p: Pointer; size: SizeInt);
function GetFPCHeapStatus: TFPCHeapStatus;

procedure Assign(f: vpc_AnyFile; const path: vpc_Characters); external 'assign_file';
procedure AssignFile(f: vpc_AnyFile; const path: vpc_Characters); external 'assign_file';
procedure Append(f: vpc_AnyFile);
procedure Close(f: vpc_AnyFile); external 'close_file';
procedure CloseFile(f: vpc_AnyFile); external 'close_file';
procedure Flush(f: vpc_AnyFile); external 'flush_file';
procedure Erase(f: vpc_AnyFile); external 'erase_file';
procedure Rename(f: vpc_AnyFile; const path: vpc_Characters); external 'rename_file';
procedure Seek(f: vpc_AnyFile; position: Int64); external 'seek_file';
function FilePos(f: vpc_AnyFile): Int64; external 'file_position';
function FileSize(f: vpc_AnyFile): Int64; external 'file_size';
procedure Truncate(f: vpc_AnyFile); external 'truncate_file';
function SeekEof: Boolean;
function SeekEof(f: vpc_AnyFile): Boolean;
function SeekEoln: Boolean;
function SeekEoln(f: vpc_AnyFile): Boolean;
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64);
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: SmallInt);
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: Word);
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: LongInt);
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: Int64);
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64);
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: SmallInt);
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: Word);
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: LongInt);
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: Int64);
procedure SetTextBuf(var f: Text; const buffer: array of Char; size: SizeInt = 0);
procedure SetTextBuf(var f: Text; const buffer: array of Byte; size: SizeInt = 0);
function IOResult: Word;

implementation

type
  { A real that is to be formatted. An Extended keeps its bytes, so that the code which formats
    either kind needs no 80-bit arithmetic. }
  TAnyReal = record
    nearest: Double;
    isExtended: Boolean;
    bytes: array[1..SizeOf(Extended)] of Byte;
  end;

  { A component of an `array of const`. }
  TVarRec = record
    kind: (vkInteger, vkUnsigned, vkReal, vkText);
    whole: Int64;
    size: Byte;
    number: TAnyReal;
    words: AnsiString;
  end;

const
  ToRead = 0;  ToWrite = 1;  ToAppend = 2;

procedure Fail(const message: vpc_Characters); external 'fail_with';
procedure OpenFile(f: vpc_AnyFile; how, recordSize: LongInt); external 'open_file';

{$I strings.inc}
{$I numbers.inc}
{$I heap.inc}
{$I files.inc}

{ ---- The clock ---- }

{$ifdef VPC_FIXED_CLOCK}
{ It starts at noon on 1 January 2000, and moves when it is read, so a wait on it ends. }
var Elapsed: Int64;

function Microseconds(isLocal: Boolean): Int64;
begin
  Result := 946728000000000 + Elapsed;
  Elapsed += 10000
end;

procedure Pause(milliseconds: LongInt);
begin
  Elapsed += 1000 * milliseconds
end;
{$else}
function Microseconds(isLocal: Boolean): Int64; external 'clock';
procedure Pause(milliseconds: LongInt); external 'pause';
{$endif}

{ Of the Gregorian calendar, whose years are counted here from March. Day 0 is 30 December 1899. }
function DayNumber(year, month, day: LongInt): LongInt;
begin
  if month < 3 then begin Dec(year); Inc(month, 12) end;
  Result := 365 * year + year div 4 - year div 100 + year div 400 +
    (153 * (month - 3) + 2) div 5 + day - 693900
end;

procedure SplitDays(days: LongInt; out year, month, day: Word);
begin
  year := 1901 + Trunc(days / 365.2425);
  while DayNumber(year, 1, 1) > days do Dec(year);
  month := 12;
  while DayNumber(year, month, 1) > days do Dec(month);
  day := days - DayNumber(year, month, 1) + 1
end;

procedure SplitMilliseconds(time: Int64; out hour, minute, second, millisecond: Word);
begin
  hour := time div 3600000 mod 24;
  minute := time div 60000 mod 60;
  second := time div 1000 mod 60;
  millisecond := time mod 1000
end;

const
  DayOf1970 = 25569;
  MillisecondsInDay = 86400000;

procedure Randomize;
begin
  RandSeed := {$ifdef VPC_FIXED_CLOCK} 0 {$else} Microseconds(False) {$endif}
end;

{ ---- The program ---- }

function HasArgument(position: LongInt): Boolean; external 'has_argument';
function GetArgument(position: LongInt; var room: array of Char): LongInt; external 'argument_text';
function GetEnvironment(const name: vpc_Characters; var room: array of Char): LongInt;
  external 'environment_text';
procedure Stop(status: LongInt); external 'halt';

function ParamCount: LongInt;
begin
  Result := 0;
  while HasArgument(Result + 1) do Inc(Result)
end;

function ParamStr(position: LongInt): AnsiString;
begin
  SetLength(Result, GetArgument(position, Result));
  GetArgument(position, Result)
end;

function Environment(const name: vpc_Characters): AnsiString;
begin
  SetLength(Result, GetEnvironment(name, Result));
  GetEnvironment(name, Result)
end;

{ The compiler fills it in. }
procedure FinalizeUnits;
begin
end;

var IsFinishing: Boolean;

{ The last thing that a program does, however it ends without an error. }
procedure Finish;
begin
  if not IsFinishing then
  begin
    IsFinishing := True;
    FinalizeUnits
  end;
  if ExitCode <> 0 then Stop(ExitCode)
end;

procedure Halt(code: LongInt);
begin
  ExitCode := code;
  Finish;
  Stop(0)
end;

procedure RunError(code: Word);
begin
  Fail('RunError(' + IntegerText(code, 0) + ')')
end;

procedure FailAssertion(const message: vpc_Characters);
begin
  if Length(message) = 0 then Fail('an assertion failed');
  Fail('an assertion failed: ' + message)
end;

end.

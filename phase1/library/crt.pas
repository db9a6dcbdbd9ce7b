{ The screen and the keyboard, by ANSI sequences. Where the output is no terminal, none is written. }
unit Crt;
{$H+}
interface

const
  Black = 0;      Blue = 1;       Green = 2;       Cyan = 3;
  Red = 4;        Magenta = 5;    Brown = 6;       LightGray = 7;
  DarkGray = 8;   LightBlue = 9;  LightGreen = 10; LightCyan = 11;
  LightRed = 12;  LightMagenta = 13;  Yellow = 14; White = 15;
  Blink = 128;
  BW40 = 0;  CO40 = 1;  BW80 = 2;  CO80 = 3;  C80 = CO80;  Mono = 7;
var
  CheckBreak, CheckEof, CheckSnow, DirectVideo: Boolean;
  TextAttr: Byte = LightGray; { tells the colours; assigning it changes none }
  LastMode: Word = CO80;

procedure ClrScr;
procedure ClrEol;
procedure DelLine;
procedure InsLine;
procedure GotoXY(x, y: Byte);
function WhereX: Byte;
function WhereY: Byte;
procedure Window(left, top, right, bottom: Byte);
procedure TextMode(mode: Word);
procedure TextColor(color: Byte);
procedure TextBackground(color: Byte);
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;
procedure CursorOn;
procedure CursorOff;
procedure Delay(milliseconds: Word);
procedure Sound(hertz: Word);
procedure NoSound;
function KeyPressed: Boolean;
function ReadKey: Char;
procedure AssignCrt(var f: Text);
procedure InitWinCrt;
procedure DoneWinCrt;

implementation

function IsTerminal(f: vpc_AnyFile): Boolean; external 'is_terminal';
function PeekKey(waits: Boolean): LongInt; external 'peek_key';

function CursorMotion(f: vpc_AnyFile): LongInt; external 'cursor_motion';

const Columns = 80;  Rows = 25;
var Column, Row, LeftEdge, TopEdge: LongInt; { from 0 }

procedure FollowCursor;
var motion: LongInt;
begin
  motion := CursorMotion(Output);
  if Hi(motion) > 0 then Column := 0;
  Column += Lo(motion);
  Row := Clamp(Row + Hi(motion) + Column div Columns, 0, Rows - 1);
  Column := Column mod Columns
end;

procedure Control(const sequence: vpc_Characters);
begin
  FollowCursor;
  if IsTerminal(Output) then Write(#27'[', sequence);
  CursorMotion(Output)
end;

{ ANSI has the bits for red and blue the other way round. }
function ColorDigit(color: Byte): Char;
const Digits = '04261537';
begin
  Result := Digits[color mod 8 + 1]
end;

procedure ClrScr; begin Control('2J'); GotoXY(1, 1) end;
procedure ClrEol; begin Control('K') end;
procedure DelLine; begin Control('M') end;
procedure InsLine; begin Control('L') end;
procedure HighVideo; begin Control('1m') end;
procedure LowVideo; begin Control('22m') end;
procedure NormVideo; begin Control('0m') end;
procedure CursorOn; begin Control('?25h') end;
procedure CursorOff; begin Control('?25l') end;

procedure GotoXY(x, y: Byte);
begin
  Control(IntegerText(TopEdge + y, 0) + ';' + IntegerText(LeftEdge + x, 0) + 'H');
  Column := x - 1;
  Row := y - 1
end;

function WhereX: Byte; begin FollowCursor; Result := Column + 1 end;
function WhereY: Byte; begin FollowCursor; Result := Row + 1 end;

{ It moves the origin, but does not confine the text. }
procedure Window(left, top, right, bottom: Byte);
begin
  LeftEdge := left - 1;
  TopEdge := top - 1;
  GotoXY(1, 1)
end;

procedure TextMode(mode: Word);
begin
  LastMode := mode;
  Window(1, 1, Columns, Rows);
  ClrScr
end;

procedure TextColor(color: Byte);
begin
  TextAttr := TextAttr and $70 or color and $8F;
  if color and DarkGray = 0 then Control('3' + ColorDigit(color) + 'm')
  else Control('9' + ColorDigit(color) + 'm')
end;

procedure TextBackground(color: Byte);
begin
  TextAttr := TextAttr and $8F or color mod 8 shl 4;
  Control('4' + ColorDigit(color) + 'm')
end;

procedure Delay(milliseconds: Word);
begin
  Pause(milliseconds)
end;

{ At the end of input that is no terminal a key counts as pressed, so that a wait for one ends. }
function KeyPressed: Boolean;
begin
  Result := (PeekKey(False) >= 0) or not IsTerminal(Input)
end;

function ReadKey: Char;
begin
  PeekKey(True);
  Result := ReadChar(Input)
end;

procedure AssignCrt(var f: Text);
begin
  Assign(f, '')
end;

{ There is no speaker, and no window but the terminal. }
procedure Sound(hertz: Word); begin end;
procedure NoSound; begin end;
procedure InitWinCrt; begin end;
procedure DoneWinCrt; begin end;

end.

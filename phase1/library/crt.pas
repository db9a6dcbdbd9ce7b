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
var
  CheckBreak, CheckEof, DirectVideo: Boolean;

procedure ClrScr;
procedure ClrEol;
procedure DelLine;
procedure InsLine;
procedure GotoXY(x, y: Byte);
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

procedure Control(const sequence: vpc_Characters);
begin
  if IsTerminal(Output) then Write(#27'[', sequence)
end;

{ ANSI has the bits for red and blue the other way round. }
function ColorDigit(color: Byte): Char;
const Digits = '04261537';
begin
  Result := Digits[color mod 8 + 1]
end;

procedure ClrScr; begin Control('2J'); Control('H') end;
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
  Control(IntegerText(y, 0) + ';' + IntegerText(x, 0) + 'H')
end;

procedure TextColor(color: Byte);
begin
  if color and DarkGray = 0 then Control('3' + ColorDigit(color) + 'm')
  else Control('9' + ColorDigit(color) + 'm')
end;

procedure TextBackground(color: Byte);
begin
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

{ Files: a part of the System unit. The compiler rewrites `read` and `write` as calls of the routines
  whose names begin with those words. }

function AtEnd(f: vpc_AnyFile): Boolean; external 'scan_at_end';
function AtLineEnd(f: vpc_AnyFile): Boolean; external 'scan_at_line_end';
procedure SkipBlanks(f: vpc_AnyFile; crossesLines: Boolean); external 'scan_blanks';
function ScanText(f: vpc_AnyFile; var room: array of Char): LongInt; external 'scan_text';
function TakeFault(next: LongInt): LongInt; external 'take_file_fault';
function RecordSize(f: vpc_AnyFile): LongInt; external 'record_size';
function ReadSome(f: vpc_AnyFile; var buffer; size: Int64): LongInt; external 'read_some_bytes';
procedure OpenErrorStream(f: vpc_AnyFile); external 'open_error_stream';

function ReadChar(f: vpc_AnyFile): Char; external 'scan_char';
function ReadInteger(f: vpc_AnyFile; isUnsigned: Boolean = False): Int64; external 'scan_integer';
function ReadUnsigned(f: vpc_AnyFile; isUnsigned: Boolean = True): QWord; external 'scan_integer';
function ReadReal(f: vpc_AnyFile): Double; external 'scan_real';
procedure ScanExtended(f: vpc_AnyFile; var x; size: LongInt); external 'scan_extended';
procedure ReadLineEnd(f: vpc_AnyFile); external 'scan_line_end';
procedure ReadBytes(f: vpc_AnyFile; var buffer; size: Int64); external 'read_bytes';

procedure WriteChar(f: vpc_AnyFile; x, width: LongInt); external 'write_char';
procedure WriteInteger(f: vpc_AnyFile; x: Int64; width: LongInt); external 'write_integer';
procedure WriteUnsigned(f: vpc_AnyFile; x: QWord; width: LongInt); external 'print_unsigned';
procedure WriteReal(f: vpc_AnyFile; x: Double; width, decimals, size: LongInt);
  external 'print_real';
procedure WriteText(f: vpc_AnyFile; const s: vpc_Characters; width: LongInt); external 'print_text';
procedure WriteBytes(f: vpc_AnyFile; const buffer; size: Int64); external 'write_bytes';

function ReadExtended(f: vpc_AnyFile): Extended;
begin
  ScanExtended(f, Result, SizeOf(Result))
end;

procedure WriteExtended(f: vpc_AnyFile; x: Extended; width, decimals: LongInt);
begin
  WriteText(f, ExtendedText(x, width, decimals), 0)
end;

procedure WriteBoolean(f: vpc_AnyFile; x, width: LongInt);
begin
  if x = 0 then WriteText(f, 'FALSE', width) else WriteText(f, 'TRUE', width)
end;

procedure WriteEnumeration(f: vpc_AnyFile; x, width: LongInt; const names: vpc_Characters);
begin
  WriteText(f, EnumerationText(x, width, names), 0)
end;

{ The rest of the line, or its next `room` characters. }
function ReadText(f: vpc_AnyFile; room: LongInt): AnsiString;
var piece: array[1..256] of Char; count: LongInt;
begin
  repeat
    count := ScanText(f, piece[1..Clamp(room - Length(Result), 0, Length(piece))]);
    Result := Result + piece[1..count]
  until count < Length(piece)
end;

function IOResult: Word;
begin
  Result := TakeFault(0)
end;

procedure Append(f: vpc_AnyFile);
begin
  OpenFile(f, ToAppend, 0)
end;

function SeekEof(f: vpc_AnyFile): Boolean;
begin
  SkipBlanks(f, True);
  Result := AtEnd(f)
end;

function SeekEoln(f: vpc_AnyFile): Boolean;
begin
  SkipBlanks(f, False);
  Result := AtLineEnd(f)
end;

function SeekEof: Boolean; begin Result := SeekEof(Input) end;
function SeekEoln: Boolean; begin Result := SeekEoln(Input) end;

{ A file has a buffer of its own. }
procedure SetTextBuf(var f: Text; const buffer: array of Char; size: SizeInt); begin end;
procedure SetTextBuf(var f: Text; const buffer: array of Byte; size: SizeInt); begin end;

procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64);
begin
  ReadBytes(f, buffer, count * RecordSize(f))
end;

procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64);
begin
  WriteBytes(f, buffer, count * RecordSize(f))
end;

function ReadRecords(f: vpc_AnyFile; var buffer; count: Int64): Int64;
begin
  Result := ReadSome(f, buffer, count * RecordSize(f)) div RecordSize(f)
end;

procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: SmallInt);
begin done := ReadRecords(f, buffer, count) end;
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: Word);
begin done := ReadRecords(f, buffer, count) end;
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: LongInt);
begin done := ReadRecords(f, buffer, count) end;
procedure BlockRead(f: vpc_AnyFile; var buffer; count: Int64; var done: Int64);
begin done := ReadRecords(f, buffer, count) end;

procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: SmallInt);
begin BlockWrite(f, buffer, count); done := count end;
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: Word);
begin BlockWrite(f, buffer, count); done := count end;
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: LongInt);
begin BlockWrite(f, buffer, count); done := count end;
procedure BlockWrite(f: vpc_AnyFile; const buffer; count: Int64; var done: Int64);
begin BlockWrite(f, buffer, count); done := count end;

{ The compiler calls each of these first, in a program that names the file. }
procedure StartStdErr; begin OpenErrorStream(StdErr) end;
procedure StartErrOutput; begin OpenErrorStream(ErrOutput) end;
procedure StartStdOut; begin Assign(StdOut, ''); OpenFile(StdOut, ToWrite, 0) end;

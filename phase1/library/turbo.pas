{ The required routines to which Free Pascal gives another meaning. A file with its rules uses this
  unit without naming it. }
unit Turbo;
interface

procedure Reset(f: vpc_AnyFile);
procedure Reset(var f: file; recordSize: LongInt = 128);
procedure Rewrite(f: vpc_AnyFile);
procedure Rewrite(var f: file; recordSize: LongInt = 128);
function Eof(f: vpc_AnyFile): Boolean; external 'scan_at_end';
function Eof: Boolean;
function Eoln(f: vpc_AnyFile): Boolean; external 'scan_at_line_end';
function Eoln: Boolean;

implementation

procedure Reset(f: vpc_AnyFile);
begin
  OpenFile(f, ToRead, 0)
end;

procedure Reset(var f: file; recordSize: LongInt);
begin
  OpenFile(f, ToRead, recordSize)
end;

procedure Rewrite(f: vpc_AnyFile);
begin
  OpenFile(f, ToWrite, 0)
end;

procedure Rewrite(var f: file; recordSize: LongInt);
begin
  OpenFile(f, ToWrite, recordSize)
end;

function Eof: Boolean;
begin
  Result := AtEnd(Input)
end;

function Eoln: Boolean;
begin
  Result := AtLineEnd(Input)
end;

end.

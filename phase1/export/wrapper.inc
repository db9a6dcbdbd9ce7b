{$warnings off}{$notes off}{$hints off}{$R-}{$Q-}{$S-}{$T-}{$I+}{$packrecords c}

type
  vpc_Place = record address: System.Pointer; layout, count: System.Int64 end;
  vpc_Caller = record
    layouts, allocate, release, setText, randomWord, argumentCount, arguments: System.Pointer
  end;

function vpc_enter(caller: System.Pointer; entry: System.LongInt; isFragile: System.Boolean;
  places: System.Pointer; count: System.Int64): System.Int64; cdecl; external name vpc_symbol;

{ Unlike RunError, this becomes an exception in a program that uses SysUtils. }
procedure vpc_raise(code: System.LongInt); external name 'FPC_HANDLEERROR';

function vpc_allocate(size: System.Int64): System.Pointer; cdecl;
var wasLenient: System.Boolean;
begin
  wasLenient := System.ReturnNilIfGrowHeapFails;
  System.ReturnNilIfGrowHeapFails := System.True;
  vpc_allocate := System.GetMem(size);
  System.ReturnNilIfGrowHeapFails := wasLenient
end;

procedure vpc_release(block: System.Pointer); cdecl;
begin
  System.FreeMem(block)
end;

procedure vpc_setText(var text: System.AnsiString; bytes: System.PChar; count: System.Int64); cdecl;
begin
  text := '';
  System.SetLength(text, count);
  System.Move(bytes^, System.Pointer(text)^, count)
end;

function vpc_randomWord: System.Int64; cdecl;
begin
  vpc_randomWord := System.Trunc(System.Random * 4294967296.0)
end;

const
  vpc_self: vpc_Caller = (layouts: @vpc_layouts; allocate: @vpc_allocate; release: @vpc_release;
    setText: @vpc_setText; randomWord: @vpc_randomWord; argumentCount: @System.argc;
    arguments: @System.argv);

function vpc_at(address: System.Pointer; layout, count: System.Int64): vpc_Place;
begin
  vpc_at.address := address;
  vpc_at.layout := layout;
  vpc_at.count := count
end;

{ The unit has buffers of its own. }
procedure vpc_flush;
begin
  if System.TextRec(System.Output).Mode = System.fmOutput then System.Flush(System.Output);
  if System.TextRec(System.StdErr).Mode = System.fmOutput then System.Flush(System.StdErr)
end;

procedure vpc_call(entry: System.LongInt; isFragile: System.Boolean;
  const places: array of vpc_Place);
var outcome: System.Int64;
begin
  outcome := vpc_enter(@vpc_self, entry, isFragile, @places, System.Length(places));
  if outcome > 0 then vpc_raise(outcome);
  if outcome < 0 then System.Halt(System.LongInt(not outcome))
end;

{ Files by number: a part of SysUtils. A handle is the place of an untyped file in a table. Each
  function gives -1 if it fails, and leaves IOResult alone. }

const FirstHandle = StdErrorHandle + 1;
type
  TUntypedFile = file;
  THandleState = (hsClosed, hsOpen, hsReadOnly);
var
  Handles: array[0..63] of ^TUntypedFile; { each is made when it is first used }
  HandleStates: array[0..63] of THandleState;

{$push} {$I-}

{ The standard handles are opened when they are first used. }
function IsOpenHandle(handle: THandle): Boolean;
begin
  if (handle < 0) or (handle > High(Handles)) then Exit(False);
  if (handle < FirstHandle) and (HandleStates[handle] = hsClosed) then
  begin
    New(Handles[handle]);
    Assign(Handles[handle]^, '');
    if handle = StdErrorHandle then OpenErrorStream(Handles[handle]^)
    else OpenFile(Handles[handle]^, Ord(handle = StdOutputHandle) * ToWrite, 1);
    HandleStates[handle] := hsOpen
  end;
  Result := HandleStates[handle] <> hsClosed
end;

function OpenHandle(const path: vpc_Characters; how: LongInt; state: THandleState): THandle;
var waiting: LongInt;
begin
  Result := FirstHandle;
  while IsOpenHandle(Result) do Inc(Result);
  if (Result > High(Handles)) or (Length(path) = 0) then Exit(-1);
  waiting := TakeFault(0);
  if Handles[Result] = nil then New(Handles[Result]);
  Assign(Handles[Result]^, path);
  OpenFile(Handles[Result]^, how, 1);
  if TakeFault(waiting) = 0 then HandleStates[Result] := state else Result := -1
end;

function FileOpen(const path: vpc_Characters; mode: LongInt): THandle;
begin
  if mode and 3 = fmOpenRead then Result := OpenHandle(path, ToRead, hsReadOnly)
  else Result := OpenHandle(path, ToRead, hsOpen)
end;

function FileCreate(const path: vpc_Characters): THandle;
begin
  Result := OpenHandle(path, ToWrite, hsOpen)
end;

function FileRead(handle: THandle; out buffer; count: LongInt): LongInt;
var waiting: LongInt;
begin
  if not IsOpenHandle(handle) then Exit(-1);
  waiting := TakeFault(0);
  Result := ReadSome(Handles[handle]^, buffer, count);
  if TakeFault(waiting) <> 0 then Result := -1
end;

function FileWrite(handle: THandle; const buffer; count: LongInt): LongInt;
var waiting: LongInt;
begin
  if not IsOpenHandle(handle) or (HandleStates[handle] = hsReadOnly) then Exit(-1);
  waiting := TakeFault(0);
  WriteBytes(Handles[handle]^, buffer, count);
  Flush(Handles[handle]^);
  if TakeFault(waiting) = 0 then Result := count else Result := -1
end;

function FileSeek(handle: THandle; offset: Int64; origin: LongInt): Int64;
var waiting: LongInt;
begin
  if (handle < FirstHandle) or not IsOpenHandle(handle) then Exit(-1);
  waiting := TakeFault(0);
  Result := offset;
  if origin = fsFromCurrent then Result += FilePos(Handles[handle]^)
  else if origin = fsFromEnd then Result += FileSize(Handles[handle]^);
  Seek(Handles[handle]^, Result);
  if TakeFault(waiting) <> 0 then Result := -1
end;

procedure FileClose(handle: THandle);
begin
  if (handle < FirstHandle) or not IsOpenHandle(handle) then Exit;
  Close(Handles[handle]^);
  HandleStates[handle] := hsClosed
end;

{$pop}

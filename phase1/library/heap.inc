{ The heap of raw memory (phase1/lower/memory.c): a part of the System unit.

  A block has one of four sizes between one power of two and the next, and its size lies just before
  it. A freed block waits in the list for its size. Memory above HeapTop has never been used. }

const
  Grain = 16; { the alignment of a block, and the room before it }
  SizeClasses = 128;
var
  HeapTop, HeapLimit: LongInt; { the compiler sets both }
  BytesInUse: LongInt;
  FreeBlocks: array[0..SizeClasses - 1] of Pointer;

{ Not `Fail`, which would give each caller its own copy of these routines. }
procedure Abandon(const message: vpc_Characters); external 'fail_with';

{ Rounds `size` up to that of its class. }
function SizeClass(var size: Int64): LongInt;
var step: Int64;
begin
  Result := 0;
  step := Grain;
  while size > 8 * step do
  begin
    step *= 2;
    Result += 4
  end;
  size := Clamp((size + step - 1) div step, 1, 8) * step;
  Result += size div step
end;

function MemSize(p: Pointer): SizeInt;
begin
  Result := PInt64(p - Grain)^
end;

function Allocate(size: Int64): Pointer;
const Exhausted = 'heap exhausted: no room in raw memory';
var which: LongInt;
begin
  if (size < 0) or (size > HeapLimit) then Abandon(Exhausted);
  which := SizeClass(size);
  BytesInUse += size;
  Result := FreeBlocks[which];
  if Result <> nil then
  begin
    FreeBlocks[which] := PPointer(Result)^;
    Exit
  end;
  if size + 2 * Grain > HeapLimit - HeapTop then Abandon(Exhausted);
  PInt64(Pointer(HeapTop))^ := size;
  Result := Pointer(HeapTop + Grain);
  HeapTop += Grain + size
end;

function AllocMem(size: SizeInt): Pointer;
var unused: Pointer;
begin
  unused := Pointer(HeapTop);
  Result := Allocate(size);
  if Result < unused then FillChar(Result^, size, 0)
end;

procedure FreeMem(p: Pointer);
var size: Int64; which: LongInt;
begin
  if p = nil then Exit;
  size := MemSize(p);
  if (size <= 0) or (size > HeapTop) then Abandon('this memory did not come from GetMem or New');
  which := SizeClass(size);
  BytesInUse -= size;
  PPointer(p)^ := FreeBlocks[which];
  FreeBlocks[which] := p
end;

procedure FreeMem(p: Pointer; size: SizeInt);
begin
  FreeMem(p)
end;

function Reallocate(p: Pointer; size: Int64): Pointer;
begin
  if (p <> nil) and (size > 0) and (size <= MemSize(p)) then Exit(p);
  if size = 0 then Result := nil else Result := Allocate(size);
  if p <> nil then Move(p^, Result^, Clamp(size, 0, MemSize(p)));
  FreeMem(p)
end;

function HeapInUse(more: LongInt): Int64; external 'heap_in_use';

function GetFPCHeapStatus: TFPCHeapStatus;
begin
  Result.CurrHeapUsed := HeapInUse(BytesInUse)
end;

procedure FillWord(var x; count: SizeInt; value: Word);
var i: LongInt;
begin
  for i := 0 to count - 1 do PWord(@x)[i] := value
end;

procedure FillDWord(var x; count: SizeInt; value: LongWord);
var i: LongInt;
begin
  for i := 0 to count - 1 do PLongWord(@x)[i] := value
end;

procedure FillQWord(var x; count: SizeInt; value: QWord);
var i: LongInt;
begin
  for i := 0 to count - 1 do PQWord(@x)[i] := value
end;

{ Strings that end with chr(0), as in Turbo Pascal's unit. System has StrLen and StrPas. }
unit Strings;
interface

function StrEnd(p: PChar): PChar;
function StrCopy(target, source: PChar): PChar;
function StrPCopy(target: PChar; const source: vpc_Characters): PChar;
function StrCat(target, source: PChar): PChar;
function StrComp(a, b: PChar): SizeInt;

implementation

function StrEnd(p: PChar): PChar;
begin
  Result := p + StrLen(p)
end;

function StrCopy(target, source: PChar): PChar;
begin
  Move(source^, target^, StrLen(source) + 1);
  Result := target
end;

function StrPCopy(target: PChar; const source: vpc_Characters): PChar;
begin
  Move(source[1], target^, Length(source));
  target[Length(source)] := #0;
  Result := target
end;

function StrCat(target, source: PChar): PChar;
begin
  StrCopy(StrEnd(target), source);
  Result := target
end;

function StrComp(a, b: PChar): SizeInt;
begin
  while (a^ = b^) and (a^ <> #0) do begin Inc(a); Inc(b) end;
  Result := Ord(a^) - Ord(b^)
end;

end.

program Unsharing;
{ Loops change the characters of a string that other variables share, or come to share. }
{$mode objfpc}{$H+}
var Text, Twin, Other, Kept: string;

function Rotated(C: Char): Char;
begin
  if C in ['a'..'y'] then Result := Succ(C) else Result := C;
end;

function Keeping(C: Char): Char;
begin
  if C = 'c' then Kept := Text;
  Result := '-';
end;

function KeepingLater(C: Char; Depth: Integer): Char;
begin
  if Depth = 0 then Result := Keeping(C) else Result := KeepingLater(C, Depth - 1);
end;

procedure Shout(var S: string);
var I: Integer;
begin
  for I := 1 to Length(S) do { expect: vector }
    S[I] := UpCase(S[I]);
end;

procedure Rotate(var S: string);
var I: Integer;
begin
  I := 1;
  while I <= Length(S) do { expect: vector }
  begin
    S[I] := Rotated(S[I]);
    Inc(I);
  end;
end;

procedure Show;
begin
  WriteLn(Text, ' ', Twin, ' ', Kept);
  Text := Twin;
end;

var
  I: Integer;
  C: Char;
  Change: function(C: Char): Char;
  Bytes: array[1..SizeOf(string)] of Byte;
begin
  Twin := 'abcdefgh';
  Twin := Twin + Twin;
  Text := Twin;
  Shout(Text); Show;
  Rotate(Text); Show;
  for I := 1 to 5 do begin C := Keeping(Text[I]); Text[I] := C end;
  Show;
  for I := 2 to 6 do begin C := KeepingLater(Text[I], I); Text[I] := C end;
  Show;
  Change := @Keeping;
  for I := 3 to 7 do begin C := Change(Text[I]); Text[I] := C end;
  Show;

  Other := Twin;
  for I := 1 to 4 do
  begin
    Text[I] := '*';
    Move(Text, Bytes, SizeOf(string));
    Move(Other, Text, SizeOf(string));
    Move(Bytes, Other, SizeOf(string));
  end;
  Show;
  WriteLn(Other);
end.

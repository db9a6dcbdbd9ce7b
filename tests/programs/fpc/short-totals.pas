program ShortTotals;
{ Totals that wrap in 8 or 16 bits, indices of 64 bits, and scans of strings. }
{$mode fpc}{$H+}
var
  V: array[1..300] of integer;
  Table: array[1..20, 1..20] of byte;
  Text, Twin: string;
  I, J, N, Sum, Count, Peak: integer;
  Check: byte;
  K, First, Last: int64;

function Skip(const S: string; Stop: char): longint;
var At: longint;
begin
  At := 1;
  while (At <= Length(S)) and (S[At] <> Stop) do { expect: vector }
    Inc(At);
  Skip := At;
end;

procedure Shout(var S: string; const Keep: string);
var At: longint;
begin
  for At := 1 to Length(S) do { expect: vector }
    if S[At] in ['a'..'z'] then
      S[At] := Chr(Ord(S[At]) - 32);
  WriteLn(S, ' ', Keep);
end;

procedure Mark(S: string);
var At: longint; Before: string;
begin
  for At := 1 to Length(S) do
  begin
    Before := S;
    S[At] := '*';
  end;
  WriteLn(S, ' ', Before);
end;

begin
  N := 300;
  for I := 1 to N do
    V[I] := I * 211;
  for I := 1 to 20 do
    for J := 1 to 20 do
      Table[I, J] := I * J;

  Sum := 0;
  Count := 32760;
  for I := 1 to N do { expect: vector }
  begin
    Sum := Sum + V[I];
    if V[I] > 0 then
      Inc(Count);
  end;
  WriteLn(Sum, ' ', Count);

  Check := 7;
  for I := 1 to 20 do
    for J := 1 to 20 do { expect: vector }
      Check := Check + Table[I, J];
  WriteLn(Check);

  Sum := 0;
  Peak := 0;
  for I := 1 to N do
  begin
    Sum := Sum + V[I];
    if Sum > Peak then
      Peak := Sum;
  end;
  WriteLn(Peak);

  First := 5000000000 + Check;
  Last := First + Check mod 7 + 200;
  for K := First to Last do { expect: vector }
    V[K - First + 1] := V[K - First + 2] + K mod 3;
  WriteLn(V[1], ' ', V[150], ' ', V[201]);

  Text := '';
  WriteLn(Skip(Text, '#'));
  Text := StringOfChar('a', 150) + '#b';
  WriteLn(Skip(Text, '#'), ' ', Skip(Text, '?'));
  Text := Copy(Text, 110, 50);
  Twin := Text;
  Shout(Text, Twin);
  Mark(Twin);
  WriteLn(Twin);
end.

{ flags: --target=vm -O1 }
{$mode delphi}
program Habits;
{$APPTYPE CONSOLE}
uses SysUtils;
type
  TVector = array of Double;
  TMatrix = array of TVector;
  PNode = ^TNode;
  TNode = record value: Integer; next: PNode end;
  TOperation = record name: string; apply: function(a, b: Integer): Integer end;

function Add(a, b: Integer): Integer; begin Result := a + b end;
function Five: Integer; begin Result := 5 end;
procedure Log(const pattern: string; const values: array of const);
begin Writeln(Format(pattern, values)) end;

function Sum(const a: array of Integer): Integer;
var i: Integer;
begin Result := 0; for i := Low(a) to High(a) do Inc(Result, a[i]) end;

function Identity(n: Integer): TMatrix;
var i: Integer;
begin SetLength(Result, n, n); for i := 0 to n - 1 do Result[i, i] := 1 end;

const
  Operations: array[0..0] of TOperation = ((name: 'add'; apply: Add));
  Weights: TVector = [1.5, 2];
var
  m: TMatrix; p: PNode; node: TNode; give: function: Integer; i: Integer; walker: PInteger;
  a: array[0..4] of Integer = (1, 2, 3, 4, 5); bytes: array of Byte; s: string; raw: Pointer;
begin
  m := Identity(3);
  Writeln(m[2][2]:0:1, Length(m[0]), Identity(2)[1, 1]:4:1);
  New(p); p.value := 3; p.next := p; Writeln(p.next.value); Dispose(p);
  give := Five; i := give;
  Writeln(i, give, give(), give + 1, Operations[0].apply(1, 2), Assigned(give));
  Writeln(Sum(Slice(a, 3)), Sum([]), Sum(a[1..2]), Weights[0]:4:1);
  Log('%s=%d %s', ['a', 1, 'bc']);
  walker := @a[0]; Inc(walker, 2);
  Writeln(walker^, (NativeUInt(walker) - NativeUInt(@a)) div 4);
  SetLength(bytes, 3); s := 'xyz'; Move(s[1], bytes[0], 3);
  Write(bytes[2]); Finalize(bytes); Writeln(Length(bytes):2);
  raw := @node; PNode(raw)^.value := 9;
  with PNode(raw)^ do Inc(value);
  Writeln(TNode(raw^).value {$if SizeOf(Integer) = 4}, ' wide' {$ifend});
  FormatSettings.DecimalSeparator := ',';
  Writeln(FloatToStr(StrToFloat('1,5') * 3), Format(' %.1f', [Weights[1]]))
end.

{ flags: --target=vm -O1 }
{$mode delphi}
program Comparisons;
uses SysUtils, Math;
var f, g: function: Integer; s: Single; d: Double; e, one: Extended; w: Word; code: Integer;

function First: Integer; begin Result := 1 end;
function Second: Integer; begin Result := 1 end;

procedure Compare(const a, b: string);
begin
  WriteLn(CompareStr(a, b):4, CompareText(a, b):4, AnsiCompareStr(a, b):4, AnsiCompareText(a, b):4)
end;

begin
  { Without '@', a procedural variable is called. }
  f := First;
  g := Second;
  WriteLn(f = g, 1 = f, f <> First, @f = @g, @f = @First, @f = nil);

  Compare('a', 'abc');
  Compare('z', 'B');
  Compare('_', 'a');

  s := 1e-5;  d := 1e-13;  e := 1e-14;  one := 1;
  WriteLn(IsZero(s), IsZero(s, 1e-9), IsZero(d), IsZero(d, 0), IsZero(e));
  WriteLn(SameValue(s, 2 * s), SameValue(d, 2 * d), SameValue(one + e, one));

  Val('-5', w, code);
  WriteLn(code, FormatFloat('0.0', -0.01) {$if SizeOf(Extended) = 10}, ' ten' {$ifend})
end.

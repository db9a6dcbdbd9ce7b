program Caller;
{$mode objfpc}{$H+}
uses CThreads, SysUtils, Crossing, Failing;

var x, y: Row; parts: array[0..2] of Extended;

function Ramp(n: Integer): TVector;
var i: Integer;
begin Result := nil; SetLength(Result, n); for i := 0 to n - 1 do Result[i] := i + 1 end;

procedure PassData;
var v, w: TVector; m: TMatrix; p: TPoint; tree: TTree;
begin
  p.tag := 3; p.x := 1; p.y := 2; p := p + p;
  Primes[2] := 30;
  WriteLn(p.tag, p.y:5:1, Mix(-3, High(QWord), 'a', True, [blue]):8:2, Twice(4):5:1);
  WriteLn('before ', Mix('long', 'short'));
  v := Ramp(300); Add(v[1..299], v[0..298]); WriteLn(v[299]:0:1);
  v := Ramp(300); Scale(v, v[1]); WriteLn(v[299]:0:1);
  v := Ramp(300); v[0] := 50; Shift(v, v); WriteLn(v[299]:0:1);
  Spread(Block); Spread(Block); WriteLn(Block[300]:0:1, ' ', Length(Shown), Shown[1]:7:1);
  m := [Ramp(1), Ramp(2), Ramp(3)]; Grow(m, m[0]);
  WriteLn(Length(m), Length(m[2]), m[2] = m[0], m[3] = m[1], m[0, 4]:4:1);
  Rotate(m[0..1], m[1..2]); WriteLn(Length(m[0]), Length(m[1]), Length(m[2]));
  tree := Default(TTree); tree.name := 'root'; SetLength(tree.kids, 2); tree.kids[1].weight := 7;
  Visit(tree, tree.kids[1].scale); WriteLn(tree.name, tree.kids[0].name, tree.kids[1].data[0]:6:1);
  v := Ramp(2); Keep(v); v[0] := 100; Kept(w); w[0] := 5; Touch(w[0]);
  WriteLn(w[0]:0:1, Kept(w):7:1, v[1]:5:1);
  RandSeed := 7; WriteLn(Random(1000), ' ', Draw, ' ', Random(1000), ' ', Calls)
end;

function Provoke(unused: Pointer): PtrInt;
var i: Integer;
begin
  for i := 1 to High(x) do x[i] := Ord(i <> 99990) * 4;
  InvertSome(y, x); WriteLn(y[100000]:0:2, ' ', Count);
  try Invert(y, x) except on e: EMathError do WriteLn(e.ClassName) end;
  x[99990] := 2; Invert(y, x); WriteLn(y[99990]:0:2);
  for i := 1 to 5 do
    try Fail(i, 0) except on e: Exception do WriteLn(e.ClassName) end;
  try WriteLn(1 / (x[1] - 4)) except on EMathError do WriteLn('the caller still traps') end;
  try PInteger(unused)^ := 0 except on EAccessViolation do WriteLn('and handles its faults') end;
  WriteLn(Count);
  Flush(Output);
  Result := 0
end;

begin
  WaitForThreadTerminate(BeginThread(@Provoke), 0);
  PassData;
  Provoke(nil);
  if ParamCount > 0 then Fail(StrToInt(ParamStr(1)), 0);
  parts[0] := 0.1; parts[2] := 7; WriteLn(Thirds(1.1, parts), parts[1], parts[2])
end.

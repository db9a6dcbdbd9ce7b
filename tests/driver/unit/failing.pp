{ Errors, in Turbo Pascal's mode, and loops for threads. }
unit Failing;
{$mode tp}
interface
type Row = array[1..100000] of Real;
procedure Invert(var y, x: Row);
procedure InvertSome(var y, x: Row);
function Fail(how, n: LongInt): LongInt;
function Count: LongInt;

implementation
var calls: LongInt;

procedure Invert;
var i: LongInt;
begin for i := 1 to 100000 do y[i] := 1 / x[i] end;

procedure InvertSome;
var i: LongInt;
begin for i := 1 to 100000 do if x[i] <> 0 then y[i] := 1 / x[i] end;

function Fail;
var small: array[1..3] of LongInt; p: ^LongInt;
begin
  p := nil;
  small[1] := 1;
  case how of
    1: Fail := 7 div n;
    2: {$R+} Fail := small[n]; {$R-}
    3: {$Q+} Fail := (n + 4611686018427387904) * 4; {$Q-}
    4: Fail := Trunc(Sqrt(n - 1));
    5: Fail := p^;
    6: Halt(42)
  end
end;

function Count;
begin Inc(calls); Count := calls end;

end.

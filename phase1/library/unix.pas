{ The one call of Unix and BaseUnix that benchmarks make. }
unit Unix;
interface

type
  TimeVal = record tv_sec, tv_usec: Int64 end;
  TTimeVal = TimeVal;
  PTimeVal = ^TimeVal;

function fpGetTimeOfDay(time: PTimeVal; zone: Pointer): LongInt;

implementation

function fpGetTimeOfDay(time: PTimeVal; zone: Pointer): LongInt;
var now: Int64;
begin
  now := Microseconds(False);
  time^.tv_sec := now div 1000000;
  time^.tv_usec := now mod 1000000;
  Result := 0
end;

end.

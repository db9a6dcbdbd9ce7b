{ The clock and the environment of Turbo Pascal's unit. }
unit Dos;
interface

type
  PathStr = ShortString;

procedure GetDate(var year, month, day, weekday: Word);
procedure GetTime(var hour, minute, second, hundredth: Word);
function GetMsCount: Int64;
function GetEnv(const name: vpc_Characters): AnsiString;

implementation

procedure GetDate(var year, month, day, weekday: Word);
var days: LongInt;
begin
  days := Microseconds(True) div 1000 div MillisecondsInDay + DayOf1970;
  SplitDays(days, year, month, day);
  weekday := (days + 6) mod 7
end;

procedure GetTime(var hour, minute, second, hundredth: Word);
begin
  SplitMilliseconds(Microseconds(True) div 1000, hour, minute, second, hundredth);
  hundredth := hundredth div 10
end;

function GetMsCount: Int64;
begin
  Result := Microseconds(False) div 1000
end;

function GetEnv(const name: vpc_Characters): AnsiString;
begin
  Result := Environment(name)
end;

end.

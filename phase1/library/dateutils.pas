{ The part of Free Pascal's unit with which programs time themselves. }
unit DateUtils;
interface

function MilliSecondSpan(a, b: TDateTime): Double;
function SecondSpan(a, b: TDateTime): Double;
function MilliSecondsBetween(a, b: TDateTime): Int64;
function SecondsBetween(a, b: TDateTime): Int64;
function MinutesBetween(a, b: TDateTime): Int64;
function HoursBetween(a, b: TDateTime): Int64;
function DaysBetween(a, b: TDateTime): LongInt;

implementation

function MilliSecondSpan(a, b: TDateTime): Double;
begin
  Result := Abs(a - b) * MillisecondsInDay
end;

function SecondSpan(a, b: TDateTime): Double;
begin
  Result := MilliSecondSpan(a, b) / 1000
end;

function MilliSecondsBetween(a, b: TDateTime): Int64;
begin
  Result := Round(MilliSecondSpan(a, b))
end;

function SecondsBetween(a, b: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(a, b) div 1000
end;

function MinutesBetween(a, b: TDateTime): Int64;
begin
  Result := SecondsBetween(a, b) div 60
end;

function HoursBetween(a, b: TDateTime): Int64;
begin
  Result := MinutesBetween(a, b) div 60
end;

function DaysBetween(a, b: TDateTime): LongInt;
begin
  Result := HoursBetween(a, b) div 24
end;

end.

{ flags: -O1 }
{ Counting loops at the ends of the integers, where a counter that wraps differs from a for loop. }
program edges(output);
var calls: integer;

{ Recursive, so that it is not inlined and its bounds stay unknown. }
procedure count(first, limit, depth: integer);
var i, trips: integer;
begin
  if depth > 0 then count(first, limit, depth - 1)
  else begin
    i := first; trips := 0;
    while i < limit do begin trips := trips * 2 + 1; i := i + 1 end;
    write(i:12, trips:4);
    i := first; trips := 0;
    repeat trips := trips * 2 + 1; i := i - 1 until i <= limit;
    write(i:12, trips:4);
    i := first; trips := 0;
    while i <> first + 3 do begin trips := trips * 2 + 1; i := i + 1 end;
    writeln(i:12, trips:4)
  end
end;

begin
  calls := 1;
  count(1, 4, calls);
  count(4, 1, calls);
  count(maxint - 2, maxint, calls);
  count(maxint, maxint, calls);
  count(-maxint + 1, -maxint - 1, calls);
  count(-maxint, -maxint + 1, calls)
end.

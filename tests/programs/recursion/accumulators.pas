{ Calls that add to shared variables, keep the first or the last of several equal maxima, or give
  their results through var parameters; and look-alikes that read what the earlier calls have left. }
program accumulators(input, output);
type tally = record leaves, depths: integer end;
var
  n, best, at, count, low, high: integer;
  least: real;
  found: boolean;
  counts: tally;

procedure first(d, x: integer); { expect: vector }
begin
  if d = 0 then
  begin
    if x mod 5 > best then begin best := x mod 5; at := x end
  end
  else begin first(d - 1, 2 * x); first(d - 1, 2 * x + 1) end
end;

procedure last(d, x: integer); { expect: vector }
begin
  if d > 0 then last(d - 1, 2 * x);
  if x mod 5 >= best then begin best := x mod 5; at := x end;
  if d > 0 then last(d - 1, 2 * x + 1)
end;

procedure nearest(d, x: integer); { expect: vector }
var k: integer; distance: real;
begin
  distance := abs(x mod 7 - 2.5);
  if distance < least then begin least := distance; at := x end;
  if d > 0 then
    for k := 0 to x mod 3 do nearest(d - 1, 3 * x + k)
end;

procedure survey(d, x: integer; var t: tally); { expect: vector }
begin
  if x mod 13 = 12 then found := true;
  if d <= 0 then t.leaves := t.leaves + 1
  else
  begin
    t.depths := t.depths + d;
    survey(d - 1, x + d, t); survey(d - 2, x * 2, t)
  end
end;

procedure extremes(a, b: integer; var low, high: integer); { expect: vector }
var l, h: integer;
begin
  if a = b then begin low := a * 37 mod 101; high := low end
  else
  begin
    extremes(a, (a + b) div 2, low, high);
    extremes((a + b) div 2 + 1, b, l, h);
    if l < low then low := l;
    if h > high then high := h
  end
end;

function passed(d, sum: integer): integer; { expect: vector }
begin
  if d <= 0 then passed := sum + 1
  else passed := passed(d - 2, passed(d - 1, sum + d))
end;

procedure bounded(d, x: integer); { expect: scalar }
begin
  if x mod 11 > best then best := x mod 11;
  if (d > 0) and (best < 10) then begin bounded(d - 1, 2 * x); bounded(d - 1, 2 * x + 1) end
end;

procedure rounded(d: integer; x: real); { expect: scalar }
begin
  least := least + x;
  if d > 0 then begin rounded(d - 1, x / 3); rounded(d - 1, x * 7) end
end;

procedure unmatched(d, x: integer); { expect: scalar }
begin
  if x mod 9 > best then begin best := x mod 9; at := x end;
  if x mod 10 > best then best := x mod 10;
  if d > 0 then begin unmatched(d - 1, 2 * x); unmatched(d - 1, 2 * x + 1) end
end;

begin
  read(n);
  best := -1; first(n, 1); writeln(best, at);
  best := 9; first(n, 1); writeln(best, at);
  best := -1; last(n, 1); writeln(best, at);
  best := -maxint - 1; last(0, 3); writeln(best, at);
  least := 100; nearest(n, 1); writeln(least:8:2, at);
  found := false; counts.leaves := 1; counts.depths := 2;
  survey(n, 1, counts); writeln(found, counts.leaves, counts.depths);
  extremes(1, 20 * n, low, high); writeln(low, high);
  count := passed(n, 5); writeln(count);
  best := 0; bounded(n, 1); writeln(best);
  least := 0; rounded(n, 0.1); writeln(least);
  best := 0; unmatched(n, 1); writeln(best, at)
end.

program totals(output);
{ Totals, extremes and their positions that an inner loop keeps up, and divisions in lanes. }
var
  a, b: array [1..100] of integer;
  i, x, y, d, steps, peak, where, bits, quotients: integer;
  least, f: real;
  seen: boolean;
begin
  for i := 1 to 100 do
  begin
    a[i] := 3 + i * 37 mod 211;
    b[i] := 1 + i * i mod 97
  end;

  steps := 5;
  for i := 1 to 100 do { expect: vector }
  begin
    x := a[i];
    y := b[i];
    while y <> 0 do
    begin
      d := x mod y;
      x := y;
      y := d;
      steps := steps + 1
    end;
    steps := steps - x
  end;
  writeln(steps);

  peak := 100;
  where := -1;
  for i := 1 to 100 do { expect: vector }
  begin
    x := a[i];
    while x <> 1 do
    begin
      if x > peak then
      begin
        peak := x;
        where := i
      end;
      if odd(x) then x := 3 * x + 1 else x := x div 2
    end
  end;
  writeln(peak, where);

  least := 2;
  seen := false;
  bits := 0;
  for i := 1 to 100 do { expect: vector }
  begin
    f := a[i] / b[i];
    repeat
      f := f / 3;
      if f < least then least := f;
      seen := seen or (f = 1);
      if f > 5 then bits := bits + i
    until f < 1
  end;
  writeln(least:12:8, seen, bits);

  for d := -3 to 8 do
    if d <> 0 then
    begin
      quotients := 0;
      for i := 1 to 100 do { expect: vector }
        quotients := quotients + (maxint - a[i]) div d mod 1000 + (b[i] - 50) div d +
                     a[i] mod abs(d);
      writeln(d, quotients)
    end
end.

program uneven(input, output);
{ Inner loops whose counts differ widely between neighbours, so that lanes are refilled. }
const
  most = 5000;
var
  steps, peaks, found, chain: array [1..most] of integer;
  marks: array [1..most, 1..8] of integer;
  parity: array [1..most] of boolean;
  n, i, x, count, peak, total: integer;
  flag: boolean;
  sum, y: real;

procedure show;
var i, digest: integer;
begin
  digest := 0;
  for i := 1 to n do
    digest := (digest * 31 + steps[i] + peaks[i] mod 1000 + found[i] + ord(parity[i])) mod 1000003;
  writeln(digest)
end;

begin
  read(n);
  for i := 1 to most do
    if i mod 397 = 0 then chain[i] := 0 else chain[i] := i mod most + 1;

  { a count and another result }
  for i := 1 to n do
  begin
    x := i; count := 0; peak := 0;
    while x <> 1 do
    begin
      if odd(x) then x := 3 * x + 1 else x := x div 2;
      if x > peak then peak := x;
      count := count + 1
    end;
    steps[i] := count; peaks[i] := peak
  end;
  show;

  { downwards, with a mask carried, an invariant of each lane, and a limit on the count }
  for i := n downto 1 do
  begin
    x := steps[i]; count := 0; flag := odd(i);
    while (x > 0) and (count < 150) do
    begin
      x := x - 1 - i mod 2; flag := not flag; count := count + 1
    end;
    found[i] := count; parity[i] := flag
  end;
  show;

  { reals beside integers, and an ordered sum after the loop }
  sum := 0;
  for i := 1 to n do
  begin
    y := 1; x := steps[i];
    repeat
      y := y * 0.99 + 1 / i; x := x - 1 - ord(y > 1)
    until x <= 0;
    sum := sum + y
  end;
  writeln(sum);

  { list loads and their checks }
  total := 0;
  for i := 1 to n do
  begin
    x := 1 + i * 37 mod most; count := 0;
    while chain[x] <> 0 do
    begin
      x := chain[x]; count := count + 1
    end;
    found[i] := x; total := total + count
  end;
  show;
  writeln(total);

  { the loop overwrites what was read before it, so its lanes are not refilled }
  for i := 1 to n do marks[i, 1] := -i;
  for i := 1 to n do
  begin
    peak := marks[i, 1]; x := 1 + steps[i] mod 8;
    while x <> 0 do
    begin
      marks[i, x] := x; x := x div 2
    end;
    found[i] := peak + x
  end;
  show
end.

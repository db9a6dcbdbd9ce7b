program growing(input, output);
{ Uses more and more of its arrays, so that blocks grow while they hold values and halos. }
type line = array [1..400] of integer;
var
  {!vpc distribute(block)} u, v: line;
  {!vpc distribute(*, block)} g: array [1..3, 1..400] of integer;
  n, i, k, sum: integer;

procedure smooth(var old, next: line; n: integer);
var {!vpc distribute(block)} own: line; i: integer;
begin
  for i := 1 to n do own[i] := old[i] + g[2, i];
  for i := 3 to n - 2 do next[i] := (own[i - 2] + own[i + 1] + old[i + 2]) mod 1009
end;

begin
  for i := 1 to 400 do v[i] := 0;
  n := 0;
  while not eoln do begin n := n + 1; read(u[n]) end;
  readln;
  while not eoln do begin
    for k := 1 to 3 do
      for i := 1 to n do g[k, i] := g[k, i] + k * i;
    smooth(u, v, n);
    u := v;
    read(n);
    if n = 60 then
      for k := 1 to 2 do
        for i := 400 downto 7 do g[k, i] := 0;
    sum := 0;
    for i := 1 to n do sum := (3 * sum + u[i] + g[3, i]) mod 10007;
    writeln(n, sum)
  end;
  writeln(u[400], v[n + 1], g[1, 399])
end.

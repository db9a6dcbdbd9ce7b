{ Work arrays of several kinds, at trip counts around the ends of strips and blocks. }
program workarrays(input, output);
const most = 200; len = 12;
type line = array [0..len] of integer;
var x: array [1..most] of real;
  r: array [1..most] of integer;
  c, d: array [1..len] of real;
  above, here: line;
  square: array [1..5, 1..5] of integer;
  cases, t, n, m: integer;

function folded(seed, width: integer): integer;
var row: line; j: integer;
begin
  row[0] := seed;
  for j := 1 to width do row[j] := (row[j - 1] * 7 + j) mod 1009;
  for j := width - 1 downto 0 do row[j] := row[j] - 2 * row[j + 1];
  folded := row[0]
end;

procedure show;
var i, h: integer; sum: real;
begin
  h := 0; sum := 0;
  for i := 1 to most do begin h := (h * 31 + r[i]) mod 1000003; sum := sum + x[i] end;
  for i := 0 to len do h := (h * 31 + above[i] + 3 * here[i]) mod 1000003;
  write(h:8, sum:12:4)
end;

procedure run(n, m: integer);
var i, j, k, s: integer;
begin
  for i := 1 to n do { a tridiagonal system in each row }
  begin
    c[1] := 1 / (3 + i); d[1] := i / 4;
    for j := 2 to m do
    begin c[j] := 1 / (3 + i - c[j - 1]); d[j] := (j - d[j - 1]) * c[j] end;
    for j := m - 1 downto 1 do d[j] := d[j] - c[j] * d[j + 1];
    x[i] := d[1]
  end;
  for i := n downto 1 do r[i] := folded(i, i mod m);
  show;
  for i := 1 to n do { two rows of a table, copied whole, and printed afterwards }
  begin
    for j := 0 to len do above[j] := i + j;
    here[0] := i;
    for k := 1 to 3 do
    begin
      for j := 1 to m do here[j] := (above[j - 1] + above[j] * k + here[j - 1]) mod 997;
      above := here
    end;
    r[i] := above[m] + here[len]
  end;
  show;
  s := 0;
  for i := 1 to n do { two dimensions, read by subscripts from data }
  begin
    for j := 1 to 5 do for k := 1 to 4 do square[j, k] := i * j - k;
    s := s + square[r[i] mod 5 + 1, i mod 5 + 1]
  end;
  writeln(s:8, square[5, 4]:6)
end;

begin
  for t := 1 to most do begin r[t] := t; x[t] := 0 end;
  for t := 0 to len do begin above[t] := t; here[t] := 2 * t end;
  for t := 1 to 5 do for n := 1 to 5 do square[t, n] := t - n;
  read(cases);
  for t := 1 to cases do begin read(n, m); run(n, m) end
end.

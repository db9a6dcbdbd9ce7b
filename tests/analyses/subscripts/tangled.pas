program cells(input, output);
const top = 10;
type line = array [0..top] of integer; grid = array [0..top] of line;
var
  {!vpc distribute(*, block)} a: grid;
  {!vpc distribute(block)} b: grid;
  {!vpc distribute(block, cyclic)} c: array [-2..top] of array [0..top] of integer;
  {!vpc distribute(cyclic(2))} x: line;
  {!vpc distribute(cyclic(2))} y: line;
  {!vpc distribute(cyclic(3))} z: array [0..top] of integer;
  {!vpc align(a)} r: array [0..top] of real;
  {!vpc align(a)} pair: array [0..top] of record u, v: integer end;
  w: array [1..3] of integer; n, p, q, s, t, u, i, j, k: integer; total, peak: real;
function mixed(v, times: integer): integer;
begin if times <= 0 then mixed := v else mixed := mixed((v * 5 + 1) mod 67, times - 1) end;
procedure smooth(var old, next: grid);
var i, j: integer;
begin for i := 1 to n do for j := 1 to n do next[i, j] := (old[i - 1, j] + old[i + 1, j + 1]) mod 61 end;
begin
  read(n, p);
  for i := 0 to top do begin
    for j := 0 to top do begin a[i, j] := (i * 7 + j * j) mod 11; b[i, j] := i - j; c[i, j] := i * j mod 5 end;
    x[i] := i * i mod 7; y[i] := 3 - i; z[i] := i; r[i] := 1 / (i + 3); pair[i].u := i; pair[i].v := 0
  end;
  p := 1 + abs(a[p, 1] + x[p]) mod n;
  for i := 1 to n do begin for j := 1 to n do c[i, j] := i; for k := 1 to n do for j := n downto 1 do c[i, j] := (c[i, j] + a[i, k] * b[k, j]) mod 79; x[i] := c[i, 1] end;
  s := 1; t := 2; q := 0; u := 0; total := 0.1; peak := -1; for i := 1 to n do begin s := (s * 3 + a[i, p]) mod 101; u := u + 3; total := total + a[i, p] / 7 end; writeln(s, t, q, u, total, peak);
  for i := 1 to n do for j := 1 to n do c[i, j] := (c[i, j + 1] + b[i, j] + b[i, j - 1] + x[i]) mod 97;
  for i := 1 to n do  z[i + 1] := (z[i] + a[i, p] + i) mod 89;
  for i := 0 to top do begin
    for j := 0 to top do write(a[i, j]:4, b[i, j]:4, c[i, j]:4);
    writeln(x[i], y[i], z[i], r[i], pair[i].u, pair[i].v)
  end
end.

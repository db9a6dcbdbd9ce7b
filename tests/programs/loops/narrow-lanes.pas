{ Arithmetic on bytes and words, with every value of a byte, where fewer bits would or would not do. }
program narrowlanes(input, output);
const size = 777;
type byte = 0..255; short = -128..127; word = 0..65535; half = -32768..32767;
var a, b, c: packed array [1..size] of byte;
  s, t: packed array [1..size] of short;
  w: packed array [1..size] of word;
  h: packed array [1..size] of half;
  i, n, key, round, x, kept, sum: integer;

procedure show;
var i, hash: integer;
begin
  hash := 0;
  for i := 1 to size do hash := (hash * 31 + c[i] + 3 * t[i] + 5 * w[i] + 7 * h[i]) mod 1000003;
  write(hash:8)
end;

begin
  for i := 1 to size do
  begin
    a[i] := i mod 256; b[i] := i * 77 div 3 mod 256; s[i] := i * 5 mod 256 - 128;
    c[i] := 0; t[i] := 0; w[i] := i * 251 mod 65536; h[i] := i * 509 mod 65536 - 32768
  end;
  for round := 1 to 4 do
  begin
    read(n, key);
    for i := 1 to n do c[i] := (a[i] * 3 + b[i] - key) mod 256; { expect: vector static }
    show;
    key := key mod 100;
    for i := 1 to n do { expect: vector static }
      if a[i] + key > 200 then c[i] := a[i] + key - 200 else c[i] := a[i] + key;
    show;
    for i := 1 to n do { expect: vector static }
      if a[i] + key > 20 then c[i] := 1 else c[i] := b[i];
    show;
    for i := 1 to n do { expect: vector static }
    begin x := a[i] + b[i]; if x > 255 then x := 255; c[i] := x end;
    show;
    for i := 1 to n do { expect: vector static }
      if a[i] < b[i] then c[i] := b[i] else c[i] := a[i];
    show;
    for i := 1 to n do c[i] := (a[i] * 77 + b[i] * 179) div 256; { expect: vector static }
    show;
    for i := 1 to n do c[i] := (a[i] + 2 * b[i]) div 3; { expect: vector static }
    show;
    for i := 1 to n do c[i] := abs(s[i]); { expect: vector static }
    show;
    for i := 1 to n do { expect: vector static }
      if s[i] < a[i] then t[i] := (s[i] - a[i]) div 5 else t[i] := s[i] mod 7;
    show;
    for i := 1 to n do { expect: vector static }
      if w[i] > 40000 then w[i] := w[i] div 7 else w[i] := w[i] + a[i] * key;
    show;
    for i := 1 to n do { expect: vector static }
      if h[i] < s[i] then h[i] := h[i] div 3 else h[i] := h[i] - a[i];
    show;
    kept := 0; sum := 0;
    for i := 1 to n do { expect: vector static }
      if (a[i] >= 97) and (a[i] <= 200) then
      begin kept := kept + 1; c[kept] := a[i] - 32; sum := sum + abs(a[i] - b[i]) end;
    show;
    writeln(kept:5, sum:8)
  end
end.

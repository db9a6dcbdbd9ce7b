{ flags: --passes=promote,simplify,range,vectorize,simplify --check=none }
program narrow(input, output);
type byte = 0..255;
var t, u: packed array [1..1000] of char;
  a, b: packed array [1..1000] of byte;
  wide: array [1..1000] of integer;
  i, key, code: integer;
begin
  for i := 1 to 1000 do read(t[i], a[i], b[i], wide[i]);
  read(key);
  key := 1 + key mod 94;
  for i := 1 to 1000 do { bytes: the comparison is with 126 - key }
  begin
    code := ord(t[i]) + key;
    if code > 126 then code := code - 95;
    u[i] := chr(code)
  end;
  for i := 1 to 1000 do { words: the sum has nine bits }
    a[i] := (a[i] + b[i]) div 2;
  for i := 1 to 1000 do { integers: the other operand is wide }
    b[i] := (b[i] + wide[i]) div 4 mod 256;
  writeln(u[key], a[key], b[key])
end.

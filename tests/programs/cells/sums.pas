program sums(input, output);
{ A histogram, one that is read while it is made, and a sum with no known bound. }
var
  x: array [1..100000] of integer;
  h, g: array [0..9] of integer;
  n, i, seen: integer; s: real;
begin
  read(n);
  for i := 0 to 9 do begin h[i] := i; g[i] := 0 end;
  for i := 1 to n do x[i] := i * i mod 97;
  for i := 1 to n do h[x[i] mod 10] := h[x[i] mod 10] + 2;
  seen := 0;
  for i := 1 to n do begin g[x[i] mod 10] := g[x[i] mod 10] + 1; seen := seen + g[4] end;
  s := 0.1;
  for i := 90 * n downto -7 do s := s + sin(i) * exp(cos(i));
  writeln(h[0], h[4], h[9], seen, s)
end.

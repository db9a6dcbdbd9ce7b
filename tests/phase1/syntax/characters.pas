program characters(output);
var n: integer;
begin
  writeln("hello");
  writeln('unclosed);
  n := 1;
  n := 2 ? 3;
  { outer { inner } }
  n := 4;
  n := 5 − 1;
	writeln('grüß', ?);
  n := 6;
  n := 7 × 8
end.

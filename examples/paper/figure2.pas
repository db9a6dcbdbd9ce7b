{ Figure 2: var parameters are an alias pair only if some call makes them one. }
program figure2(output);
var c, d: integer;

procedure f(var a, b: integer);
begin
  a := a + 1;
  b := b * 2
end;

procedure g(var a, b: integer);
begin
  a := a + 1;
  b := b * 2
end;

begin
  c := 1;
  d := 5;
  f(c, c);
  g(c, d);
  writeln(c, d)
end.

{ Figure 3: an assignment makes two pointers name one place. A third of the same type stays apart. }
program figure3(output);
var p, q, r: ^integer;

procedure change;
begin
  p^ := 1;
  q^ := 2;
  r^ := 3
end;

begin
  new(p);
  q := p;
  new(r);
  change;
  writeln(p^, q^, r^)
end.

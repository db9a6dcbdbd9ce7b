{ flags: --check=all }
program fails(output);
var p, q: ^integer;
begin
  new(p);
  q := p;
  dispose(p);
  new(p);
  q^ := 1 { fails here }
end.

{ flags: --check=all }
program fails(output);
type cell = record i: integer end;
var p: ^cell;
begin
  new(p);
  with p^ do { fails here }
    dispose(p)
end.

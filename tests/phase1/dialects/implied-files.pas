{ flags: --std=auto }
{$mode iso} {$R+} {$I-}
program implied(data);
type partial = record case integer of 1: (n: integer) end;
var r: partial;
begin
  reset(data);
  read(data, r.n);
  readln;
  writeln(output, r.n)
end.
Whatever follows isn't read.

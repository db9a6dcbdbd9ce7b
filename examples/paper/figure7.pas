{ Figure 7: a tree of environments. `number` gives each its place in the order of the calls, as the
  figure does, and so needs that order. `size` only counts them. }
program figure7(output);
var calls, checksum: integer;

procedure number(n: integer); { expect: scalar }
begin
  calls := calls + 1;
  checksum := checksum + calls * n;
  if n > 0 then number(n - 1);
  if n > 1 then number(n - 2)
end;

procedure size(n: integer); { expect: vector }
begin
  calls := calls + 1;
  if n > 0 then size(n - 1);
  if n > 1 then size(n - 2)
end;

begin
  calls := 0; checksum := 0;
  number(15);
  writeln(calls, checksum);
  calls := 0;
  size(15);
  writeln(calls)
end.

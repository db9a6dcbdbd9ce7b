program regions(output);
const size = 4;
type item = integer; node = char;
procedure constants;
const size = size;
begin end;
procedure parameters(item: item);
begin end;
procedure fields;
type pair = record first: item; item: real end;
begin end;
procedure routines;
  procedure early; begin constants end;
  procedure constants; begin end;
begin end;
procedure domains;
type link = ^node; node = integer;
var p: link;
begin new(p); p^ := 'c' end;
begin
end.

program fails(output);
type link = ^node; node = record next: link end;
var p: link;
begin
  new(p);
  p^.next := nil;
  p := p^.next^.next { fails here }
end.

program fails(output);
var s: set of 1..10; wide: set of 0..1000;
begin
  wide := [1, 700];
  s := wide - [700];
  s := wide { fails here }
end.

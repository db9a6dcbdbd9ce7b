program alike;
var loose: array [1..9] of 0..200; tight: packed array [1..9] of 0..200;
begin
  pack(loose, 1, tight)
end.

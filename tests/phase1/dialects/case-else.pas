program turbo;
var n: integer;
begin
  case n of
    1: if n > 0 then n := 0;
    else n := 1
  end
end.

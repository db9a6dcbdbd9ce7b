program unclosed(output);
type
  point = record
    x, y: real;
var
  p: point;
begin
end.

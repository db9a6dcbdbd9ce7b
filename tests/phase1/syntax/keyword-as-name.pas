program reserved(output);
var
  width: integer;
  type: char;
  height: integer;
begin
end.

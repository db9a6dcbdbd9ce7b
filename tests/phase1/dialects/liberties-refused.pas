program strict(output);
var row_count: integer;
const size = 4;
begin
  row_count := 2 * -size;
  case row_count of
    1: writeln;
    otherwise writeln(row_count)
  end
end.

{$mode objfpc is only a comment to the standard}
program trailing(output);
begin
end.
notes

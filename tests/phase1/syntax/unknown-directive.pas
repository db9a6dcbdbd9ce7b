program directive(output);
procedure later; foreward;
begin
end.

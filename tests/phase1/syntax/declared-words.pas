{ A declared name is neither another dialect's keyword nor a misspelt one of ours. }
program words(output);
var unit, form: integer;
begin
  unit := 1 2;
  form 3
end.

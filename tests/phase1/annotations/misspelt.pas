program misspelt(output);
var i: integer;
begin
  {!vpc no_vectors} for i := 1 to 2 do writeln(i);
  {!vpc unroll(two)} for i := 1 to 2 do writeln(i);
  {!vpc tile(8) unroll(2)} for i := 1 to 2 do writeln(i);
  {!vpcs are not ours}
end.

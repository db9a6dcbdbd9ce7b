{ flags: -O0 }
program placed(output);
var i: integer;
{!vpc no_threads}
procedure deep; begin deep end;
begin
  {!VPC Independent} (*!vpc unroll( 4 ) *)
  for i := 1 to 2 do
    {!vpc no_vector} repeat until true
end.

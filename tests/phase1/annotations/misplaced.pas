program misplaced(output);
{!vpc no_threads} var i: integer;
{!vpc no_vector} procedure flat; begin end;
{!vpc unroll(2)} procedure deep; begin deep end;
begin
  {!vpc independent} i := 0;
  {!vpc tile(8)} while i < 2 do i := i + 1;
  {!vpc unroll(0)} for i := 1 to 2 do flat;
  {!vpc no_vector} {!vpc require_vector} for i := 1 to 2 do deep;
  {!vpc no_vector}
end.

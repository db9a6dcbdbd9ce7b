{ Macros, and the compiler's values as strings. }
program Macros;
{$macro on}
{$define Number := Double}
{$define Count := 2 + 1}
{$define Show := WriteLn(total:0:1, ' ', Count)}
var total: Number; i: Integer;
begin
  total := 0;
  for i := 1 to Count * 2 do total += i;
  i := 3;
  Show;
  {$define total := (i * 0.5)}
  Show;
  {$undef total}
  Show;
  WriteLn({$I %FPCVERSION%}, ' ', {$I %FILE%}, ' ', {$I %LINE%})
end.

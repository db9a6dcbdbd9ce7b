{ flags: --passes=promote,simplify,range,subscript,tile,unroll-jam,unroll,tile,unroll-jam,unroll,simplify }
{ The programmer's sizes and factors are obeyed once, whatever they cost, or else refused aloud. }
program directed(output);
var a: array [0..41, 0..41] of integer; i, j: integer;
begin
  for i := 1 to 40 do
    {!vpc tile(8)}
    for j := 1 to 40 do a[i, j] := i;
  {!vpc unroll(2)}
  for i := 1 to 40 do
    for j := 1 to 40 do a[i, j] := j;
  {!vpc unroll(2)}
  for i := 1 to 40 do
    for j := 1 to 40 do a[i, j] := a[i - 1, j + 1];
  {!vpc unroll(2)}
  for i := 1 to 40 do a[i, i] := 0;
  {!vpc unroll(1)}
  for i := 1 to 2 do a[i, 0] := 0;
  writeln(a[5, 5])
end.

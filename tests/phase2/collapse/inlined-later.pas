{ flags: --ignore-cost --passes=promote,simplify,collapse,inline,simplify,vectorize }
{ The iterations are independent only while each call has an array of its own. }
program inlined(output);
var a: array [1..9, 1..9] of integer; i, j: integer;

function pick(x: integer): integer;
var pair: array [0..1] of integer;
begin pair[0] := x; pair[1] := x * 3; pick := pair[x mod 2] end;

begin
  for i := 1 to 9 do
    for j := 1 to i do a[i, j] := pick(i * j) + 1;
  for i := 1 to 9 do
  begin
    for j := 1 to i do write(a[i, j]:4);
    writeln
  end
end.

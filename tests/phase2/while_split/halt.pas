{ flags: --ignore-cost }
{ The computation of the iterations after the halt would never end. }
program halting;
var i, x, steps: longint;
begin
  for i := 4 + ParamCount downto -10 do
  begin
    x := i; steps := 0;
    while x <> 1 do
    begin
      if odd(x) then x := 3 * x + 1 else x := x div 2;
      inc(steps)
    end;
    writeln(steps);
    if steps = 0 then halt
  end
end.

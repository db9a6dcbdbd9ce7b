{ flags: --ignore-cost }
{ The computation of the iterations after the jump would never end. }
program jumping(input, output);
label 9;
var least: integer;

procedure stopat(i: integer);
begin if i = least then goto 9 end;

procedure tabulate;
var i, x, steps: integer;
begin
  for i := 10 downto -10 do
  begin
    x := i; steps := 0;
    while x <> 1 do
    begin
      if odd(x) then x := 3 * x + 1 else x := x div 2;
      steps := steps + 1
    end;
    writeln(steps);
    stopat(i)
  end
end;

begin
  read(least);
  tabulate;
9:
end.

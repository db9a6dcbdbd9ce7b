{ The arms and the extra 'end' follow from the first error, and are not reported. }
program lost(output);
var colour: (red, green, blue);
begin
  colour of
    red: writeln(1);
    green: writeln(2);
    blue: writeln(3)
  end
end.

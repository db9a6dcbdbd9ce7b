program names(output);
const limit = 10; limit = 11;
type
  colour = (red, green, red);
  point = record across, down: real; across: char end;
  chain = record next: chain end;
var counter: integer; p: point; q: ^pointt;
procedure first; begin second end;
procedure second(a, a: integer); begin end;
procedure third(b: integer); var b: real; begin end;
begin
  conuter := 1;
  conuter := 2;
  p.dwon := 0;
  with p do acros := 0;
  with nothing do field := 0;
  wrteln(counter);
  read(counter);
  readln
end.

program types(output);
const letter = 'a'; wrong = -letter;
type
  backwards = 10..1;
  mixed = 1..'z';
  fractional = 0.5..1.5;
  table = array [real] of char;
  bag = set of real;
  everything = set of integer;
  nested = file of text;
  holder = record f: text end;
  hidden = file of holder;
begin
end.

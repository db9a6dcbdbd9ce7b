program files(input, output, lost, output);
var
  n: integer; b: boolean; c: char; colour: (red, green);
  numbers: file of integer;
begin
  reset(n);
  rewrite;
  readln(numbers);
  page(numbers);
  b := eoln(numbers);
  b := eof(input, output);
  read(input);
  write;
  read(b);
  read(1);
  read(numbers, c);
  read(n:2);
  write(colour);
  write(n:1.5);
  write(n:5:2);
  write(1.5:5:'c');
  write(numbers, 1.5);
  write(numbers, n:5)
end.

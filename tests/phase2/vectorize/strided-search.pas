{ flags: --passes=promote,simplify,while-split,vectorize }
program search(input, output);
var board: array [0..999] of char;
  at, step: integer;
begin
  read(at, step, board[at]);
  while board[at] = 'x' do at := at + step; { stays scalar }
  writeln(at)
end.

program turbo(output);
var
  title: string; // the heading
  row_count: longint; // named once
  n: integer;
type pair = record a, b: real end;
function make(a: real): pair; forward;
function make(a: real): pair;
begin result.a := a end;
begin
  writeln('');
  writeln('ab' + 'cd');
  n := n and 1;
  n := integer('c');
  inc(n);
  while true do break;
  writeln(pi)
end.

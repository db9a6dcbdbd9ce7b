{ Operands and arguments go left to right, even those that stay in memory. }
program order(output);
type word = packed array [1..3] of char;
var
  n: integer;
  w: word;
  words: array [1..2] of word;

function next: integer;
begin
  n := n + 1;
  w := 'new';
  next := n
end;

procedure show(before: integer; copy: word; after: integer; var original: word);
begin
  writeln(before:2, ' ', copy, after:2, ' ', original)
end;

begin
  n := 0;
  writeln(n - next * 10 + n:3);
  w := 'old';
  show(n, w, next, w);
  w := 'old';
  writeln(w:next);
  words[1] := 'old';
  n := 0;
  w := 'old';
  writeln(w = words[next]);
  words[n] := words[next - 1];
  writeln(words[2]);
  writeln((n < 0) and (next > 0), (n > 0) or (next > 0), n:2)
end.

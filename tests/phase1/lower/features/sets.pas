{ Sets of one word, of a few and of many, with negative members, mixed with one another. }
program sets(output);
type wide = set of -1000..1000;
var
  tiny: set of 0..31;
  long: set of 1..63;
  high: set of 70..100;
  letters: set of char;
  truths: set of boolean;
  big, other: wide;
  i, far: integer;

procedure show(s: wide);
var i: integer;
begin
  for i := -1001 to 1001 do
    if i in s then write(' ', i:1);
  writeln(' .')
end;

function spoil: integer;
begin
  big := [];
  spoil := 9
end;

begin
  far := maxint;
  tiny := [0, 29..31];
  long := tiny - [0] + [32, 63];
  high := [70, 99..100];
  show(tiny + long + high);
  big := [-1000, -65..-63, 63..64, 1000];
  show(big * [-64..far]);
  tiny := long * [0..31];
  show(tiny);
  i := 200;
  big := big + [i..i + 1] ;
  big := big - [-far..63];
  show(big);
  other := big + [spoil];
  show(other);
  show([5..i] - [7..far]);
  writeln(tiny <= long, tiny >= long, tiny = long - [32..63], tiny <> [29..31], [] = big);
  writeln([i] <= other, [i, 3000] <= other, [i..1] = [], [1..i] = [1..100, 101..i]);
  writeln(far in tiny, -far in other, 61 in tiny, 6 in high, far in [0..far] - [1]);
  letters := ['a'..'z', chr(255)] - ['b'..'y'];
  writeln('a' in letters, 'b' in letters, chr(255) in letters, letters = ['a', 'z', chr(255)]);
  truths := [i > 0];
  writeln(true in truths, false in truths)
end.

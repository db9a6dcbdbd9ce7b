{ Legal, however it looks. }
program corners(output);
label 0, 9999;
const least = -maxint; plus = -least; quote = '''';
type
  link = @cell;
  cell = record next: link; case boolean of false, true: (); end;
  empty = record end;
  word = packed array (.1..4.) of char;
  string = word;
var
  real: integer; e: empty; s: string; p: link;
  tight: packed set of -5..5; forward: boolean;
  rows: packed array [1..2] of record n: integer end;
function word2(word: integer): integer; forward;
procedure heading(n: integer);
var integer: char;
begin integer := chr(n); write(integer); goto 9999 end;
function word2;
  procedure give; begin word2 := word end;
begin give end;
procedure change(var n: integer); begin n := 0 end;
procedure show(t: packed array [low..high: integer] of char); begin write(t[low], t[high]) end;
begin
  (* a comment may close either way }
  real := plus; e := e; s := 'it''s'; new(p); p@.next := nil;
  tight := [-5] + [] + [1..2];
  forward := (tight <= [real]) and (nil = nil) and ([] = []);
  change(rows[1].n);
  show(s); show('text');
  0: if forward then goto 00;
  case real of 1: ; end;
  heading(word2(ord(quote)));
  9999:
end.

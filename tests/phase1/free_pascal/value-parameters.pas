{ flags: --target=vm -O0 }
{$mode objfpc}{$H+}
{ A value parameter keeps what was passed, whatever happens to the variable meanwhile. }
program values;
type
  row = array of longint;
  triple = array[1..3] of longint;
  holder = record items: row end;
var r: row; s: string; t: triple; short: string[9]; h: ^holder; hook: procedure;

procedure drop; begin r := nil; setlength(r, 2) end;
procedure dropped(a: row); begin drop; writeln(a[1]) end;
procedure hooked(a: row); begin hook(); writeln(a[1]) end;
procedure disposed(a: row); begin dispose(h); setlength(r, 9); writeln(a[1]) end;
procedure shared(a: row); begin a[1] := 5; writeln(r[1]) end;
procedure resized(a: row); begin setlength(a, 9); writeln(length(r)) end;
procedure marked(x: string); begin s[1] := '!'; writeln(x) end;
procedure filled(x: string); begin fillchar(x[1], 1, '?'); writeln(x, s) end;
procedure aliased(x: triple; var n: longint); begin n := 9; writeln(x[1]) end;
procedure opened(x: array of longint); begin r[0] := 8; writeln(x[0]) end;
procedure cut(x: shortstring);
  procedure inner; begin delete(x, 1, 1) end;
begin inner; writeln(x, short) end;

begin
  r := [1, 2]; dropped(r);
  r := [1, 3]; hook := @drop; hooked(r);
  new(h); h^.items := [1, 4]; disposed(h^.items);
  shared(r); r := [6, 7]; resized(r); opened(r);
  s := stringofchar('a', 2); marked(s); filled(s);
  t[1] := 1; aliased(t, t[1]);
  short := 'abc'; cut(short)
end.

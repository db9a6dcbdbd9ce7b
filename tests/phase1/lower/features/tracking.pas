{ flags: --check=all }
{ What comes close to an error of --check=all and is none. }
program tracking(output);
label 1, 2;
type
  kind = (dot, line, arc);
  link = ^shape;
  shape = record
    spare: integer;
    case k: kind of
      dot: ();
      line, arc: (length: integer;
                  case boolean of
                    true: (i: integer);
                    false: (c: char))
  end;
var
  s, t: shape;
  p: link;
  i: integer;

procedure assign(var n: integer);
begin n := 4 end;

procedure abandon(var n: integer);
begin goto 2 end;

begin
  s.k := line;
  s.length := 3;
  s.k := arc;
  assign(s.i);
  s.c := chr(s.i + ord('a'));
  t := s;
  writeln(t.length:2, t.c:2);

  for i := 1 to 5 do
    if i = 2 then goto 1;
  1: writeln(i:2);

  new(p, arc, true);
  with p^ do
  begin
    k := line;
    i := -maxint - 1;
    abandon(length)
  end;
  2: writeln(p^.i);
  dispose(p, line, true)
end.

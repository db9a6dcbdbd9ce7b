{ flags: --std=objfpc }
program rules;
label inside;
type
  backwards = (late = 5, early = 2);
  colour = (red, green);
  long = string[300];
  unary = function(x: longint): longint;
var i: integer; s: string; a: array of byte; f: unary; c: colour; w: widestring; list: TStringList;

procedure both(x: longint); overload; begin end;
procedure both(const x: string); overload; begin x := '' end;
procedure outer;
  function inner(x: longint): longint; begin result := x end;
begin f := @inner; exit(1) end;

begin
  break;
  both(a);
  setlength(a, 2, 3);
  insert('x', a, 0);
  c := colour.blue;
  s := i.ToString;
  for i in 5 do;
  inc(s);
  writeln(output^)
end.

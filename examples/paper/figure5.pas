{ Figure 5: the order in which the two statements can run in lanes depends on s. }
program figure5(input, output);
var a: array [1..100] of integer;
  s: integer;

procedure unknown(s: integer);
var i: integer;
begin
  for i := 1 to 10 do
  begin
    a[i + s] := i;
    a[i + 10] := -i
  end
end;

procedure atleastten(s: integer);
var i: integer;
begin
  if s >= 10 then
    for i := 1 to 10 do
    begin
      a[i + s] := i;
      a[i + 10] := -i
    end
end;

procedure show;
var i: integer;
begin
  for i := 9 to 22 do write(a[i]:4);
  writeln
end;

begin
  while not eof do
  begin
    readln(s);
    unknown(s);
    show;
    atleastten(s + 1);
    show
  end
end.

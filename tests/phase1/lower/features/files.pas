{ flags: --check=all }
{ Files inside other variables, typed files and buffer variables. None of it is an error. }
program files(output);
type
  entry = record
    members: set of 0..200;
    case kind: boolean of
      true: (count: integer);
      false: (name: packed array [1..2] of char)
  end;
  holder = record
    case boolean of
      true: (log: text);
      false: (number: integer)
  end;
var
  entries: file of entry;
  e: entry;
  numbers: array [1..3] of file of integer;
  p: ^holder;
  i: integer;
  x: real;
  c: char;

procedure greet(var f: text);
begin writeln(f, 'hello') end;

{ Each activation has a file of its own. }
function sum(n: integer): integer;
var own: file of integer; inner: integer;
begin
  rewrite(own);
  write(own, n);
  if n = 0 then inner := 0 else inner := sum(n - 1);
  reset(own);
  sum := own^ + inner
end;

begin
  rewrite(entries);
  e.members := [200]; e.kind := false; e.name := 'ab';
  write(entries, e);
  entries^.kind := true;
  entries^.count := 7;
  put(entries);
  reset(entries);
  read(entries, e);
  writeln(e.name, 200 in e.members, entries^.count:2, eof(entries));
  get(entries);
  writeln(eof(entries));

  for i := 1 to 3 do begin rewrite(numbers[i]); write(numbers[i], i, i * i) end;
  reset(numbers[3]);
  numbers[3]^ := 5;
  read(numbers[3], i, x);
  writeln(i:2, x:4:1);

  new(p);
  p^.number := -1;
  rewrite(p^.log);
  greet(p^.log);
  reset(p^.log);
  p^.log^ := 'j';
  while not eoln(p^.log) do begin read(p^.log, c); write(c) end;
  dispose(p);
  greet(output);
  writeln(sum(2000):8)
end.

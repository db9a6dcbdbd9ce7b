{ Searches that end by a flag, a state or a noted position. The last one runs off its array. }
program roundabout(input, output);
const size = 200;
var a, b: array [0..size] of integer; n, key, i: integer;

procedure whileGoing(n, key: integer);
var i: integer; going: boolean;
begin
  i := 1; going := true;
  while going and (i <= n) do { expect: vector }
    if a[i] = key then going := false else i := i + 1; { expect: runtime-error }
  write(i:5, going:6)
end;

procedure twoBranches(n, key: integer);
var i: integer; done: boolean;
begin
  i := 1; done := false;
  repeat { expect: vector }
    if i > n then done := true else if a[i] = key then done := true else i := i + 1
  until done;
  write(i:5)
end;

procedure position(n, key: integer);
var i, at, sum: integer;
begin
  i := 1; at := 0; sum := 0;
  while (at = 0) and (i <= n) do { expect: vector }
  begin
    sum := sum + a[i];
    if a[i] = key then at := i;
    i := i + 1
  end;
  write(i:5, at:5, sum:7)
end;

procedure threeStates(n, key: integer);
var i: integer; state: (looking, found, absent);
begin
  i := 1; state := looking;
  while state = looking do { expect: vector }
    if i > n then state := absent else if a[i] = key then state := found else i := i + 1;
  write(i:5, ord(state):2)
end;

{ The state changes without ending the loop. }
procedure largest(n, key: integer);
var i, best: integer;
begin
  i := 1; best := 20;
  while (best < 90) and (i <= n) do
  begin
    if a[i] + key > best then best := a[i] + key;
    i := i + 1
  end;
  write(i:5, best:5)
end;

{ It writes before it knows whether to go on. }
procedure adding(n, key: integer);
var i, at: integer;
begin
  b := a; i := 1; at := 0;
  while (at = 0) and (i <= n) do
  begin
    b[i] := b[i] + 1;
    if b[i] = key then at := i;
    i := i + 1
  end;
  write(at:5, b[at]:5)
end;

procedure insert(n, key: integer);
var j, sum: integer; moving: boolean;
begin
  b := a; j := n - 1; moving := true;
  while moving do { expect: vector }
    if j < 1 then moving := false
    else if b[j] <= key then moving := false
    else begin b[j + 1] := b[j]; j := j - 1 end;
  b[j + 1] := key;
  sum := 0;
  for j := 0 to size do sum := sum + j * b[j];
  write(sum:9)
end;

begin
  for i := 0 to size do a[i] := i;
  while not eof do
  begin
    readln(n, key);
    whileGoing(n, key); twoBranches(n, key); position(n, key); threeStates(n, key);
    largest(n, key); adding(n, key); insert(n, key);
    writeln
  end
end.

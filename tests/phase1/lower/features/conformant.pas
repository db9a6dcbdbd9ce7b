{ flags: --check=all }
{ Conformant arrays: rows passed on, bounds seen from a nested routine, copies and packing. }
program conformant(output);
var
  m: array [0..1, 'a'..'c'] of integer;
  loose: array [1..5] of char;
  tight: packed array [1..3] of char;

function total(var row: array [first..last: char] of integer): integer;
var c: char; sum: integer;
begin
  sum := 0;
  for c := first to last do sum := sum + row[c];
  total := sum
end;

procedure fill(var a: array [top..bottom: integer; left..right: char] of integer;
               function measure(var r: array [l..h: char] of integer): integer);
var i: integer;
  procedure cells;
  var c: char;
  begin
    for c := left to right do a[i, c] := 10 * i + ord(c) - ord(left)
  end;
begin
  for i := top to bottom do begin cells; write(measure(a[i]):3) end;
  a[top] := a[bottom];
  writeln
end;

procedure spread(z: packed array [one..length: integer] of char;
                 var a: array [low..high: integer] of char);
begin
  z[one] := '*';
  unpack(z, a, high - length + 1)
end;

begin
  fill(m, total);
  writeln(m[0, 'c']:3);
  tight := 'abc';
  spread(tight, loose);
  spread('yz', loose);
  write(tight);
  pack(loose, 3, tight);
  writeln(tight)
end.

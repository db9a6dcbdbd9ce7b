{ Ordinals keep their values in storage of each width, and integers wrap. }
program storage(output);
type
  byte = 0..255;
  colour = (red, green, blue);
var
  r: record
    unsigned: byte;
    signed: -128..127;
    straddling: -1..128;
    word: 0..65535;
    short: -32768..32767;
    long: 0..65536;
    empty: record end
  end;
  passed, alone: byte;
  table: array [boolean, colour] of char;
  b: boolean;
  c: colour;
  i: integer;

procedure fill(var target: byte);
begin target := 200 end;

begin
  with r do
  begin
    unsigned := 255; signed := -128; straddling := 128;
    word := 65535; short := -32768; long := 65536;
    empty := empty;
    writeln(unsigned:4, signed:5, straddling:4, word:6, short:7, long:6)
  end;
  fill(passed);
  alone := passed;
  writeln(passed + alone:4);
  i := 200;
  for b := true downto false do
    for c := red to blue do
    begin
      table[b, c] := chr(i);
      i := i + 1
    end;
  writeln(ord(table[false, green]):4, table[true, red] > 'z', false < b, succ(false));
  i := maxint;
  writeln(i + 1, (i + 1) div (-1), abs(i + 1), odd(-3), (-7) mod 3:2)
end.

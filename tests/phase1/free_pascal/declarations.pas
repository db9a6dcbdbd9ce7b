{ flags: --target=vm }
{$mode objfpc}
program declarations;
const
  size = 2 * 3 + 1;  mask = $F0 or %11 or &7;  greeting = 'hi' + #33;  vowels = ['a', 'e'];
type
  level = (deep = -2, shallow, peak = 1 shl 20);
  code = (one := 1, five := 5, six);
  colour = (red, green, blue);
  pair = record x, y: double end;
  packing = packed record tag: byte; value: longint end;
  halves = record case boolean of true: (whole: longword); false: (low, high: word) end;
  unary = function(x: longint): longint;
const
  table: array[colour, 1..2] of shortint = ((1, -2), (3, 4), (5, 6));
  origin: pair = (x: 1.5; y: -2);
  letters: array[1..3] of char = 'abc';

function later(n: longint): longint; forward; inline;
function later(n: longint): longint; begin exit(n + size) end;
function doubled(n: longint): longint; begin result := 2 * n end;

function counted: integer;
const calls: integer = 0;
var step: integer = 2;
begin inc(step); inc(calls, step); result := calls end;

function kind(x: longint): string; overload; begin result := 'longint' end;
function kind(x: double): string; overload; begin result := 'double' end;
function kind(const x: string; times: byte = 2): string; overload; begin str(times, result) end;

operator + (const a, b: pair) sum: pair; begin sum.x := a.x + b.x; sum.y := a.y + b.y end;
operator := (x: double): pair; begin result.x := x; result.y := 0 end;

procedure split(n: longint; out tens, units: longint); begin tens := n div 10; units := n mod 10 end;

procedure invert(var data; count: longint);
var bytes: array[0..99] of byte absolute data; i: longint;
begin for i := 0 to count - 1 do bytes[i] := not bytes[i] end;

const steps: array[1..2] of unary = (@later, @doubled);
var
  l: level; c: colour; p: pair; h: halves; k: packing; s: string; a, b: longint; ch: char;
begin
  writeln(size, ' ', mask, ' ', greeting, ' ', 'e' in vowels, ' ', letters, ' ', 'xyz'[2]);
  l := shallow;
  writeln(ord(l), ' ', l, ' ', ord(high(level)), ' ', sizeof(l), ' ', ord(six), ' ', colour.blue);
  l := level(-2);
  case l of deep: writeln('deep'); else writeln('other') end;
  for c in colour do write(c:6, table[c, 2]);
  for ch in vowels do write(ch);
  writeln;
  p := origin + 2.0;
  writeln(p.x:0:1, (p + p).y:6:1, ' ', counted, ' ', counted);
  writeln(kind(1), kind(1.5), kind('a'), kind('ab', 7), ' ', steps[1](1), ' ', steps[2](4));
  split(47, a, b);
  h.whole := $00010001;
  invert(h, sizeof(h));
  k.value := a;
  writeln(a, b, ' ', h.low, ' ', sizeof(k), ' ', k.value);
  writestr(s, 'n=', a:3, 'x':2, 2.5:5:1, green, true);
  case s of 'a'..'m': writeln('early'); 'n', 'o': writeln('short'); else writeln(s) end
end.

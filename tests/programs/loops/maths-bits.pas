program mathsbits(output);
{ Maths functions in lanes give the bits that they give one at a time, at every magnitude. }
const
  n = 203;
var
  x, s, c, e, l: array [1..n] of real;
  i, round, seed, wrong: integer;
  scale: real;

function uniform: real;
begin
  seed := (seed * 1237 + 221591) mod 1048576;
  uniform := seed / 1048576
end;

procedure compare;
var i: integer;
begin
  for i := 1 to n do { expect: vector }
  begin
    s[i] := sin(x[i]);
    c[i] := cos(x[i]);
    e[i] := exp(x[i]);
    l[i] := ln(abs(x[i]) + 1e-310)
  end;
  {!vpc no_vector}
  for i := 1 to n do
    if (s[i] <> sin(x[i])) or (c[i] <> cos(x[i])) or (e[i] <> exp(x[i])) or
       (l[i] <> ln(abs(x[i]) + 1e-310)) then
      wrong := wrong + 1
end;

begin
  seed := 1;
  wrong := 0;
  scale := 1e-9;
  for round := 1 to 100 do
  begin
    for i := 1 to n do x[i] := scale * (uniform - 0.5 + uniform / 1048576);
    compare;
    scale := scale * 1.55
  end;
  for i := 1 to n do x[i] := (i - 100) * 2 * arctan(1);
  compare;
  for i := 1 to n do x[i] := 1 + (i - 100) * 1.2e-16;
  compare;
  for i := 1 to n do x[i] := (i - 100) * 7.45;
  compare;
  writeln(wrong:1, ' differ')
end.

{ flags: -O0 }
{ Names and strings that mean something to C, to its library or to the emitter. }
program main(output);
var int, errno, linux, link, t1, source1, volatile: integer;

function memcpy(double: integer): integer;
var frame: integer;
  function printf(struct: integer): integer;
  begin printf := struct + double + frame + link end;
begin frame := 20; memcpy := printf(300) end;

function log(x: real): real;
begin log := ln(x) + 1 end;

begin
  int := 1; errno := 2; linux := 3; link := 4000; t1 := 5; source1 := 6; volatile := 7;
  writeln(memcpy(int), errno + linux + t1 + source1 + volatile, log(1):4:1);
  writeln('%n %s */ /* ??/ ??= \ \0 \x41 "quoted" $V @0 vpc_min_i32(')
end.

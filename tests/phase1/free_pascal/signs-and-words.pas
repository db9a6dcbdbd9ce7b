{ flags: --target=vm -O1 }
{$mode objfpc}{$H+}
program words;
uses sysutils, math;
var x: longint; zero: double; b: boolean;
begin
  x := 5;
  writeln(- -x, ' ', - - -x, ' ', -+x, ' ', 3 - - -x, ' ', 3 * - -x, ' ', - -x * 2, ' ', - -3);
  zero := x - 5;
  writeln(arctan2(-zero, -1):6:2, arctan2(zero, -1):6:2, arctan2(zero, -zero):6:2,
    arctan2(-zero, zero):6:2, arctan2(-zero, 1):6:2, arctan2(1, -zero):6:2, arccos(zero - 1):6:2);
  writeln(inttohex(byte(x)), ' ', inttohex(shortint(-x)), ' ', inttohex(word(x)), ' ',
    inttohex(smallint(x)), ' ', inttohex(x), ' ', inttohex(cardinal(-x)), ' ', inttohex(x - 6), ' ',
    inttohex(qword(x)), ' ', inttohex(200), ' ', inttohex(70000), ' ', inttohex(x, 3));
  writeln(booltostr(x > 0, 'yes', 'no'), booltostr(x < 0, 'y', 'n'), booltostr(true, true));
  writeln(strtobool('tRue'), strtobool('FALSE'), strtobool('0.0'), strtobool('-1'),
    strtobooldef(' true', false), strtobooldef('', true), trystrtobool('yes', b))
end.

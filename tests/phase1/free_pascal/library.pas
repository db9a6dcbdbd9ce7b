{ flags: --target=vm -O1 }
{$mode objfpc}{$H+}
program units;
uses classes, sysutils, strutils, dateutils, math, strings;
var
  data: array[1..4] of double = (2, 4, 4, 6);
  whole: array of longint;
  x, zero: double; n, rest: longint; buffer: array[0..15] of char; s: string;
begin
  writeln(bsfdword(40), ' ', bsrdword(40), ' ', bsrqword(0), ' ', popcnt(qword(255)), ' ',
    hexstr(swapendian(longword($11223344)), 8), ' ', binstr(5, 4), ' ', sarlongint(-8, 1));
  writeln(format('%5d|%-5s|%.3f|%8.2e|%x|%g|%.2d', [42, 'ab', 1.0005, 1234.5, 255, 0.5, 7]));
  writeln(floattostr(0.1), ' ', floattostr(1e20), ' ', floattostrf(1234.567, fffixed, 8, 1), ' ',
    formatfloat('#,##0.00', 1234567.891), ' ', formatfloat('0.###', 2.5), ' ', inttohex(255, 4));
  writeln(formatfloat('0.00E+00', -12345.678), formatfloat(' 0.0e-0 s', 0.05), formatfloat('$0.0', -2),
    ' ', floattostr(single(0.1)), ' ', floattostr(123456789012));
  writeln(strtointdef('x', -1), ' ', strtoqword('18446744073709551615'), ' ', quotedstr('it''s'));
  writeln(extractfilepath('a/b.c'), extractfilename('a/b.c'), extractfileext('a.b/c'),
    changefileext('a/b.c', '.d'), includetrailingpathdelimiter('e'));
  writeln(reversestring('abc'), dupestring('-', 3), padleft('x', 3), midstr('hello', 2, 3),
    rpos('l', 'hello'), startsstr('he', 'hello'), ifthen(false, 'a', 'b'), numb2usa('1234567'));
  writeln(formatdatetime('yyyy-mm-dd hh:nn', encodedate(2024, 2, 29) + 0.75), ' ',
    millisecondsbetween(encodetime(1, 0, 0, 0), encodetime(1, 0, 2, 5)));
  whole := [3, -1, 8];
  divmod(longint(17), longint(5), n, rest);
  writeln(mean(data):0:2, popnstddev(data):6:3, maxvalue(data):4:1, ' ', minintvalue(whole), ' ',
    n, rest, ' ', floor(-1.5), ' ', ceil(1.2), ' ', comparevalue(1, 2), ' ', max(3, 4.5):0:1);
  x := ldexp(5, -3); n := 6;
  writeln(x:0:3, n:2, power(2, 0.5):7:4, arctan2(1, -1):7:4, hypot(3, 4):4:1, simpleroundto(2.346):5:2);
  strcat(strpcopy(buffer, 'ab'), 'cd');
  setstring(s, buffer, 3);
  writeln(buffer, strlen(buffer), s);
  setexceptionmask(getexceptionmask + [exzerodivide, exinvalidop]);
  zero := n - 6;
  writeln(isinfinite(1 / zero), isnan(sqrt(zero - 1)))
end.

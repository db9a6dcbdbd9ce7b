"""Which routines with many calls are still copied into a `for`."""

import re

POPULAR = """program popular(input, output);
var i, n: integer;
function plain(x: integer): integer;
begin plain := ((((x * x + 1) * x + 2) * x + 3) * x + 4) * x div (x mod 7 + 1) + x div 3 end;
function searching(x: integer): integer;
begin
  while (x mod 7 <> 0) and (x * x mod 11 <> 3) do x := (x * x + 1) * x div 3 + x mod 5;
  searching := x
end;
begin
  read(n);
  CALLS
  for i := 1 to n do n := plain(n) + searching(i);
  writeln(n)
end.
"""


def test_one_that_searches_stays_a_call(vpc, folder):
    source = folder / "popular.pas"
    source.write_text(POPULAR.replace("CALLS", "n := plain(n) + searching(n);" * 17))
    result = vpc("--emit=ir", "--passes=promote,simplify,inline", source)
    calls = re.findall(r"call @(\w+)", result.out)
    assert (calls.count("plain"), calls.count("searching")) == (17, 18), result

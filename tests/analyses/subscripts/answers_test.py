"""Loops of one shape share the solver's answer."""

import re

TWINS = """program twins(input, output);
var a: array [1..100] of integer; i, s, t: integer;
begin
  read(s, t, a[1]);
  for i := 1 to 10 do a[i + 10] := a[2 * i + s];
  for i := 1 to 10 do a[i + 10] := a[2 * i + t];
  writeln(a[s])
end.
"""


def test_each_loop_gets_the_condition_in_its_own_names(vpc, folder):
    (folder / "twins.pas").write_text(TWINS)
    result = vpc("--print-analysis=dependence", "--check=none", folder / "twins.pas")
    conditions = re.findall(r"flow \(<\).* if (.*)", result.out)
    assert conditions == ["s >= -9 and s <= 7", "t >= -9 and t <= 7"], result

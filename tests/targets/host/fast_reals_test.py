"""What --fp=fast allows, and that nothing of it happens without the flag."""

import json
import math

from tests.driver.samples import save

SUMS = """program sums(input, output);
var a, b: array [1..1000] of real; i, n: integer; s, p: real;
begin
  read(n);
  for i := 1 to n do a[i] := i / 100;
  for i := 1 to n do b[i] := sin(a[i]) + cos(a[i]) + exp(-a[i]) + ln(a[i]) + arctan(a[i]);
  s := 0;
  for i := 1 to n do s := s + a[i] * b[i] - a[i];
  p := 1;
  for i := 1 to n do if b[i] > 2 then p := p * (1 + a[i] * 0.001);
  writeln(s, p)
end.
"""


def expected(n):
    a = [i / 100 for i in range(1, n + 1)]
    b = [math.sin(x) + math.cos(x) + math.exp(-x) + math.log(x) + math.atan(x) for x in a]
    return [
        math.fsum(x * y - x for x, y in zip(a, b)),
        math.prod(1 + x * 0.001 for x, y in zip(a, b) if y > 2),
    ]


def test_results_are_near_the_exact_ones(vpc, folder):
    source = save(folder, "sums.pas", SUMS)
    for setting in ("--cpu=native", "--cpu=generic", "--target=vm"):
        result = vpc("run", "--fp=fast", setting, source, stdin=b"987")
        found = [float(word) for word in result.out.split()]
        assert len(found) == 2, result
        assert all(math.isclose(x, y, rel_tol=1e-12) for x, y in zip(found, expected(987))), result


def test_only_the_flag_calls_vector_routines(vpc, folder):
    words = ["--cpu=avx2", "--emit=asm", "-o", "-", save(folder, "sums.pas", SUMS)]
    strict, fast = vpc(*words), vpc("--fp=fast", *words)
    assert strict.status == 0 and "_ZGV" not in strict.out
    for name in ("sin", "cos", "exp", "log", "atan"):
        assert f"_ZGVdN4v_{name}" in fast.out


def test_only_the_flag_fuses_the_programs_own_arithmetic(vpc, folder):
    """The exact vector forms of these functions fuse inside themselves."""
    text = SUMS.replace("sin(a[i]) + cos(a[i]) + exp(-a[i]) + ln(a[i])", "a[i] * a[i]")
    words = ["--cpu=avx2", "--emit=asm", "-o", "-", save(folder, "sums.pas", text)]
    strict, fast = vpc(*words), vpc("--fp=fast", *words)
    assert strict.status == 0 and "vfm" not in strict.out
    assert "vfm" in fast.out


def test_the_report_suggests_the_flag_where_it_works(vpc, folder):
    words = ["report", "--format=json", "--cpu=avx2", save(folder, "sums.pas", SUMS)]
    strict, fast = (json.loads(vpc(*words, *more).out)["loops"] for more in ([], ["--fp=fast"]))
    suggested = [loop["line"] for loop in strict if "--fp=fast would" in (loop["reason"] or "")]
    gained = [old["line"] for old, new in zip(strict, fast) if new["vector"] and not old["vector"]]
    assert 8 in suggested and suggested == gained


def test_saved_ir_keeps_the_permission(vpc, folder):
    source = save(folder, "sums.pas", SUMS)
    text = vpc("--fp=fast", "--cpu=avx2", "--emit=ir", "-o", "-", source).out
    again = vpc("-O0", "--emit=ir", "-o", "-", save(folder, "sums.vir", text)).out
    assert " unordered" in text and again == text

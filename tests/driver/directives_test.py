"""What the directives do. tests/phase1/annotations has those that are misspelt or misplaced."""

import json

from tests.driver.samples import save

NEST = """program nest(input, output);
var a, b: array [1..900, 1..900] of integer; n, i, j: integer;
begin read(n);
  {outer} for i := 1 to n do
    {inner} for j := 1 to n do a[i, j] := b[i, j] * i + j;
  writeln(a[n, n])
end.
"""

# `p` is a permutation of 1..n if the step and n have no common factor.
SCATTER = """program scatter(input, output);
var a, p: array [1..100] of integer; n, step, i, t: integer;
begin read(n, step);
  for i := 1 to n do begin a[i] := i; p[i] := i * step mod n + 1 end;
  {directive} for i := 1 to n do
  begin t := a[p[i]]; a[p[i]] := t * t + i end;
  writeln(a[1]:1, ' ', a[n]:1)
end.
"""

RECURRENCE = """program recurrence(input, output);
var a: array [1..100] of integer; n, i: integer;
begin read(n); a[1] := 1;
  {directive}
  for i := 2 to n do a[i] := (a[i - 1] * 3 + 1) mod 1000;
  writeln(a[n]:1)
end.
"""

TREE = """program tree(input, output);
var n: integer;
{directive}
function fib(n: integer): integer;
begin if n < 2 then fib := n else fib := fib(n - 1) + fib(n - 2) end;
begin read(n); writeln(fib(n)) end.
"""


def with_directives(folder, text, **directives):
    comments = {place: f"{{!vpc {name}}}" if name else "" for place, name in directives.items()}
    return save(folder, "a.pas", text.format(**comments))


def verdicts(vpc, source, *flags):
    """For the line of each loop: whether it is vector code, and whether it runs on threads."""
    loops = json.loads(vpc("report", "--format=json", "--machine=avx2", *flags, source).out)
    return {loop["line"]: (loop["vector"], loop["parallel"]) for loop in loops["loops"]}


def test_bans_cover_the_nest(vpc, folder):
    def nest(outer, inner):
        return verdicts(vpc, with_directives(folder, NEST, outer=outer, inner=inner))

    assert nest("", "") == {4: (False, True), 5: (True, False)}
    assert nest("no_threads", "") == {4: (False, False), 5: (True, False)}
    assert nest("", "no_threads") == {4: (False, True), 5: (True, False)}
    assert nest("no_vector", "") == nest("", "no_vector") == {4: (False, True), 5: (False, False)}


def test_bans_hold_for_a_recursion(vpc, folder):
    wanted = {"": (True, True), "no_threads": (True, False), "no_vector": (False, False)}
    for name, verdict in wanted.items():
        source = with_directives(folder, TREE, directive=name)
        assert verdicts(vpc, source, "--ignore-cost") == {4: verdict}, name


def test_an_assertion_removes_an_assumed_dependence(vpc, folder):
    plain = with_directives(folder, SCATTER, directive="")
    assert not verdicts(vpc, plain, "--ignore-cost")[5][1]
    asserted = with_directives(folder, SCATTER, directive="independent")
    assert verdicts(vpc, asserted, "--ignore-cost")[5] == (True, True)
    result = vpc("run", "--target=vm", "--ignore-cost", asserted, stdin=b"10 3")
    assert result.out == "11 103\n", result


def test_an_assertion_does_not_count_against_a_proof(vpc, folder):
    source = with_directives(folder, RECURRENCE, directive="independent")
    result = vpc("run", "--target=vm", "--ignore-cost", source, stdin=b"5")
    assert result.out == "121\n" and not verdicts(vpc, source, "--ignore-cost")[5][1], result


def test_the_vm_tests_an_assertion(vpc, folder):
    source = with_directives(folder, SCATTER, directive="independent")
    words = ["run", "--target=vm", "--check=all", source]
    assert vpc(*words, stdin=b"10 3").out == "11 103\n"
    result = vpc(*words, stdin=b"10 5")
    assert result.status == 3 and result.err.endswith(
        "a.pas:6: runtime error: the loop at line 5 is not independent, as its directive says: "
        "iteration 3 reads a place in 'a' that iteration 1 wrote at line 6\n"
    ), result


def test_a_loop_that_must_be_vectorized(vpc, folder):
    met = with_directives(folder, NEST, outer="", inner="require_vector")
    assert vpc("--emit=ir", met).status == 0
    source = with_directives(folder, RECURRENCE, directive="require_vector")
    result = vpc("--emit=ir", source)
    assert result.status == 1 and "a.pas:5:3: error: this loop is not vectorized: " in result.err
    assert "a.pas:4:3: note: 'require_vector' demands it here" in result.err
    for words in (["--emit=ir", "-O0"], ["--emit=ir", "--check=all"], ["report"]):
        assert vpc(*words, source).status == 0, words

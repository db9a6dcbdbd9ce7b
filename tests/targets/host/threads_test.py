"""What only real threads can get wrong. Each program is built once, and run at several counts."""

import re

from tests.driver.samples import save
from tests.runner.compiler import ROOT, execute
from tests.runner.test import read_input, read_text

THREAD_COUNTS = (1, 2, 7)

# Rows of very uneven length, and a recursion whose blocks fork inside a fork.
UNEVEN = """program uneven(input, output);
var r: array [1..2000] of integer; n, i, j, t, best, at: integer;
function paths(a, b: integer): integer;
begin if (a = 0) or (b = 0) then paths := 1 else paths := paths(a - 1, b) + paths(a, b - 1) end;
begin
  read(n); best := 0; at := 0;
  for i := 1 to n do
  begin
    t := i mod 1009;
    for j := 1 to i * (i mod 8) do t := (t * 7 + j) mod 1009;
    r[i] := t;
    if t > best then begin best := t; at := i end
  end;
  for i := 1 to n div 100 do r[i] := paths(i mod 7 + 6, 12);
  t := 0;
  for i := 1 to n do t := (t * 31 + r[i]) mod 1000003;
  writeln(best, at, t)
end.
"""

# The work array is outlined before the vectorizer runs, and the other loops after it.
FAST = """program fast(input, output);
var a: array [1..300000] of real; w: array [1..40] of real; n, i, j: integer; s, t, u: real;
begin
  read(n); s := 0; u := 0;
  for i := 1 to n do a[i] := sin(i / 7) * exp(i / n) + i * 0.1;
  for i := 1 to n do s := s + a[i] * a[n + 1 - i] / 3;
  for i := 1 to n - 40 do
  begin
    for j := 1 to 40 do w[j] := a[i + j] / j;
    t := 0;
    for j := 1 to 40 do t := t + w[j] * w[41 - j];
    u := u + t
  end;
  writeln(s, u)
end.
"""

# With 1, many iterations fail; with 2, only the last; with 3, the last recurses without end.
FAILING = """program failing(input, output);
var a: array [1..64] of integer; way, i: integer;
function deep(n: integer): integer;
var pad: array [0..9999] of integer;
begin pad[n mod 10000] := n; if n < 0 then deep := 0 else deep := deep(n + 1) - pad[n mod 9999] end;
begin
  read(way); writeln('before');
  for i := 1 to 64 do
    if (way = 1) and odd(i) or (way = 2) and (i = 64) then a[i] := i div (way div 3)
    else if (way = 3) and (i = 64) then a[i] := deep(0);
  writeln('after', a[64])
end.
"""


def build(vpc, folder, source, *flags):
    result = vpc(*flags, "-o", folder / "program", source)
    assert result.status == 0, result
    return folder / "program"


def run(program, threads, stdin, **more):
    return execute([program], stdin=stdin, environment={"OMP_NUM_THREADS": str(threads), **more})


def threads_started(program, threads, stdin, **more):
    """The OpenMP runtime has each thread of a new team print a line."""
    more |= {"OMP_DISPLAY_AFFINITY": "true", "OMP_AFFINITY_FORMAT": "thread"}
    result = run(program, threads, stdin, **more)
    assert result.status == 0, result
    return result.err.count("thread"), result.out


def test_threads_start_only_for_long_work_and_change_nothing(vpc, folder):
    program = build(vpc, folder, save(folder, "uneven.pas", UNEVEN))
    source, clock = ROOT / "tests/targets/host/early_clock.c", str(folder / "clock.so")
    assert execute(["cc", "-shared", "-fPIC", source, "-o", clock]).status == 0
    assert threads_started(program, 2, b"60")[0] == 0  # too little work to read a clock for
    assert threads_started(program, 2, b"400", LD_PRELOAD=clock)[0] == 0
    answer = "       1008       1008     685680\n"
    assert threads_started(program, 1, b"2000") == (0, answer)
    for threads in (2, 7):
        assert threads_started(program, threads, b"2000") == (threads, answer)
    assert run(program, 7, b"2000", OMP_THREAD_LIMIT="3").out == answer


def test_fast_reals_do_not_depend_on_the_thread_count(vpc, folder):
    source = save(folder, "fast.pas", FAST)
    assert vpc("--fp=fast", "--emit=ir", source).out.count(" fork ") >= 3
    program = build(vpc, folder, source, "--fp=fast")
    runs = [threads_started(program, threads, b"299993") for threads in THREAD_COUNTS]
    assert runs == [(0, runs[0][1]), (2, runs[0][1]), (7, runs[0][1])]


def test_an_error_on_any_thread_is_reported_once(vpc, folder):
    source = save(folder, "failing.pas", FAILING)
    program = build(vpc, folder, source, "--ignore-cost", "--passes=promote,parallelize,outline")
    assert " fork " in vpc("--emit=ir", "--ignore-cost", source).out
    errors = {b"1": "9: runtime error: div.*", b"2": "9: runtime error: div.*"}
    errors[b"3"] = "[35]: runtime error: stack exhausted"
    for threads in THREAD_COUNTS:
        for way, error in errors.items():
            result = run(program, threads, way)
            assert (result.status, result.out) == (3, "before\n"), result
            assert re.fullmatch(f".*failing.pas:{error}\n", result.err), result


def test_wide_programs_for_threads_at_every_count(vpc, folder):
    for source in sorted((ROOT / "tests/programs/threads").glob("*.pas")):
        program = build(vpc, folder, source, "--ignore-cost")
        for threads in THREAD_COUNTS:
            result = run(program, threads, read_input(source.with_suffix(".in")))
            assert result.out == read_text(source.with_suffix(".out")), result

"""A program counts its own loops, and the report takes the counts in."""

import json
from collections.abc import Sequence
from pathlib import Path

from tests.driver.report.reading import loops_of, messages_of, report_of
from tests.driver.samples import HELLO, save
from tests.generator.program import generate
from tests.runner.compiler import ROOT, RUNTIME_ERROR, USAGE, Compiler

VM = ("--target=vm", "--machine=avx2")

KINDS = """program kinds(output);
label 1, 9;
var i, j, n: integer;
function depth(n: integer): integer;
begin if n > 0 then depth := depth(n - 1) + 1 else depth := 0 end;
procedure leave;
var i: integer;
begin for i := 1 to 50 do if i = 4 then goto 9 end;
begin
  n := 0;
  for i := 1 to 10 do for j := i downto 1 do n := n + j;
  for i := 5 to 1 do n := 0;
  while n > 200 do n := n - 3;
  repeat n := n div 2 until n < 10;
  for i := 1 to 9 do for j := 1 to 9 do if i * j = 24 then goto 1;
1: writeln(depth(5));
  leave;
9: writeln(n)
end.
"""
KINDS_COUNTS = [(0, 6), (1, 4), (1, 10), (10, 55), (1, 0), (1, 7), (1, 5), (1, 3), (3, 26)]

WORK = """program work(input, output);
var a: array [1..5000] of real; i, step, n: integer;
begin
  read(n);
  for i := 1 to 5000 do a[i] := i;
  for step := 1 to 20 do
  begin
    for i := 1 to n do a[i] := sqrt(abs(a[i])) + step;
    writeln(a[step]:8:3)
  end
end.
"""


def profiled(vpc, folder, text, *options, stdin=b""):
    source = save(folder, "p.pas", text)
    words = (*options, f"--profile={folder}/p 'é\".prof", source)
    run = vpc("run", *words, stdin=stdin)
    assert run.status == 0, run
    return run, report_of(vpc, *words)


def counts(report):
    return [(loop["profile"]["runs"], loop["profile"]["iterations"]) for loop in report["loops"]]


def test_every_kind_of_loop_is_counted_on_every_target(vpc, folder):
    for target, unit in (("vm", "operations"), ("s3800", "cycles"), ("host", "nanoseconds")):
        run, report = profiled(vpc, folder, KINDS, "-O0", f"--target={target}")
        assert run.out.split() == ["5", "6"] and run.err == ""
        assert counts(report) == KINDS_COUNTS
        assert report["profile"]["unit"] == unit and report["profile"]["same_code"]


def test_a_program_without_loops_has_a_profile_too(vpc, folder):
    for target in ("vm", "s3800", "host"):
        run, report = profiled(vpc, folder, HELLO, f"--target={target}")
        assert run.out == "hello\n" and report["profile"]["hottest"] == []


def test_the_hottest_loop_comes_first_with_its_vector_length(vpc, folder):
    _, report = profiled(vpc, folder, WORK, *VM, stdin=b"4998")
    hot = report["loops"][2]
    assert report["profile"]["hottest"][0] == hot["id"] and hot["profile"]["percent"] > 90
    assert hot["profile"]["mean_trip_count"] == 4998
    assert abs(hot["profile"]["mean_vector_length"] - 4998 / 1250) < 1e-4
    parts = sum(loop["profile"]["time"] for loop in report["loops"])
    assert parts + report["profile"]["outside"] == report["profile"]["time"]

    (profile,) = folder.glob("*.prof")
    lines = vpc("report", *VM, f"--profile={profile}", "p.pas", folder=folder).out.splitlines()
    assert lines[0].startswith("Hottest loops") and lines[2].startswith("p.pas:8: for in work: v")
    assert "20 runs of 4998 iterations, vector length 4.0" in lines[3]


def test_a_hot_loop_comes_with_what_keeps_its_nest_from_threads(vpc, folder):
    rows = """program p(input, output);
    var a: array [1..9000, 1..40] of real; k: array [1..9000] of integer; i, j, n: integer;
    begin read(n); for i := 1 to n do read(k[i]);
      for i := 1 to n do
        for j := 1 to 40 do a[k[i], j] := sqrt(i + j);
      writeln(a[n, 1]) end."""
    profiled(vpc, folder, rows, *VM, stdin=b"3 3 1 2")
    (profile,) = folder.glob("*.prof")
    text = vpc("report", "--brief", *VM, f"--profile={profile}", "p.pas", folder=folder).out
    around = text.partition("p.pas:5: for in p: vector")[2].partition("around it (line 4)")[2]
    assert "not on threads" in around and "{!vpc independent}" in around, text


def test_the_pieces_of_a_fork_are_one_run(vpc, folder):
    for options in (VM, ("--target=s3800", "--cpus=4"), ()):
        _, report = profiled(vpc, folder, WORK, "--ignore-cost", *options, stdin=b"4998")
        assert report["loops"][2]["parallel"] and counts(report)[2] == (20, 20 * 4998)


def test_a_search_counts_the_iterations_that_it_made(vpc, folder):
    search = """program p(input, output); var a: array [1..999] of integer; i, n: integer;
    begin read(n); for i := 1 to 999 do a[i] := i;
      i := 1; while (i < 999) and (a[i] <> n) do i := i + 1; writeln(i) end."""
    _, report = profiled(vpc, folder, search, *VM, stdin=b"500")
    assert report["loops"][1]["vector"] and 499 <= counts(report)[1][1] <= 501
    assert counts(report)[1][0] == 1
    _, report = profiled(vpc, folder, search, *VM, stdin=b"3")
    assert messages_of(report["loops"], "V602")


def test_a_run_that_fails_or_halts_leaves_a_profile(vpc, folder):
    for ending, status in (("writeln(1 div (i - 7))", RUNTIME_ERROR), ("halt(5)", 5)):
        text = f"var i: integer; begin for i := 1 to 9 do if i = 7 then {ending} end."
        words = (*VM, "-O0", f"--profile={folder}/p.prof", save(folder, "p.pas", text))
        assert vpc("run", *words).status == status
        assert loops_of(vpc, *words)[0]["profile"]["time"] > 0


def test_wide_profiling_changes_no_output(vpc, folder):
    for source in sorted((ROOT / "tests/programs").rglob("*.pas"))[::6]:
        given, expected = source.with_suffix(".in"), source.with_suffix(".out")
        if expected.exists() and "error" not in source.read_text("latin-1"):
            stdin = given.read_bytes() if given.exists() else b""
            words = (*VM, "--ignore-cost", "--fixed-clock", source)
            plain = vpc("run", *words, stdin=stdin, folder=folder)
            run = vpc("run", "--profile=p.prof", *words, stdin=stdin, folder=folder)
            assert (run.status, run.out) == (plain.status, plain.out), source


def test_a_profile_of_changed_code_is_marked(vpc, folder):
    profiled(vpc, folder, WORK, *VM, stdin=b"9")
    (profile,) = folder.glob("*.prof")
    for text, is_same in (("{ a comment }\n" + WORK, True), (WORK.replace("+ step", "- 1"), False)):
        result = vpc("report", *VM, f"--profile={profile}", save(folder, "p.pas", text))
        assert result.status == 0 and ("profile is of other code" in result.out) != is_same


def test_a_bad_profile_is_refused_with_its_cause(vpc, folder):
    profiled(vpc, folder, WORK, *VM, stdin=b"9")
    text = next(folder.glob("*.prof")).read_text()
    good = json.loads(text)
    for contents, cause in (
        ("", "not a whole profile"),
        (text[:-9], "not a whole profile"),
        ("[1]", "not a whole profile"),
        (json.dumps({**good, "version": 2}), "has version 2"),
        (json.dumps({**good, "loops": [7]}), "damaged"),
        (json.dumps({**good, "outside": -1}), "damaged"),
        (json.dumps({**good, "loops": good["loops"][1:]}), "other loops"),
    ):
        save(folder, "bad", contents)
        result = vpc("report", "--profile=bad", "p.pas", folder=folder)
        assert (result.status, result.out) == (USAGE, "") and cause in result.err, result
    assert "cannot read the profile" in vpc("report", "--profile=no", "p.pas", folder=folder).err


def test_a_profile_that_cannot_be_written_stops_the_run_at_once(vpc, folder):
    source = save(folder, "p.pas", HELLO)
    result = vpc("run", *VM, f"--profile={folder}/no/p.prof", source)
    assert (result.status, result.out) == (RUNTIME_ERROR, "")
    assert "cannot write the profile" in result.err
    assert "cannot write the profile" in vpc("run", *VM, "--profile=/dev/full", source).err
    assert vpc("run", *VM, f"--profile={source}", source).status == USAGE
    assert source.read_text() == HELLO


def check_generated(vpc: Compiler, folder: Path, seed: int, options: Sequence[str]) -> None:
    """The counts come from the running code, so they are a witness to the verdicts."""
    program = generate(seed)
    words = (*options, save(folder, "p.pas", program.source))
    plain = vpc("run", *words, stdin=program.stdin.encode())
    words = (f"--profile={folder}/p.prof", *words)
    run = vpc("run", *words, stdin=program.stdin.encode())
    assert (run.status, run.out) == (plain.status, plain.out), (seed, run.err)
    for loop in loops_of(vpc, *words):
        tally = loop["profile"]
        assert loop["vector"] or tally["vector_iterations"] == 0, (seed, loop)
        assert loop["verdict"] != "no code" or tally["iterations"] == 0, (seed, loop)
        assert tally["mean_vector_length"] <= loop["lanes"], (seed, loop)


def test_wide_the_counts_of_generated_programs_bear_the_verdicts_out(vpc, folder):
    for seed in range(4):
        check_generated(vpc, folder, seed, (*VM, "--ignore-cost"))

"""`vpc bench`: its figures, what fails the gate, and the care that it takes of the baseline."""

import json
import os
import re

from tests.driver.samples import BROKEN, HELLO, save
from tests.runner.compiler import USAGE, WRONG_ANSWER

COLUMNS = """program columns(input, output);
var a: array [1..999, 1..999] of integer; n, i, j: integer;
begin
  read(n);
  for j := 1 to n do
    for i := 1 to n do
      a[i, j] := i + 2 * j;
  writeln(a[n, n - 1])
end.
"""

VM = "--machine=avx2"


def make_suite(folder):
    (folder / "suite/inner one").mkdir(parents=True)
    save(folder, "suite/hello.pas", HELLO)
    save(folder, "suite/inner one/columns.pas", COLUMNS)
    save(folder, "suite/inner one/columns.in", "1000\n")
    save(folder, "suite/inner one/columns.small.in", "60\n")


def gate(vpc, folder, *words):
    return vpc("bench", "suite", "--baseline", "base.json", *words, folder=folder)


def accepted(vpc, folder, *words):
    result = gate(vpc, folder, "--accept", *words)
    assert result.status == 0, result
    return json.loads((folder / "base.json").read_text())


def test_figures_are_those_of_a_plain_run_and_repeat(vpc, folder):
    make_suite(folder)
    baseline = accepted(vpc, folder)
    assert baseline["version"] == 1
    assert list(baseline["machines"]) == ["vm/avx2", "vm/avx512", "s3800"]
    columns = baseline["machines"]["s3800"]["programs"]["inner one/columns.pas"]
    source = folder / "suite/inner one/columns.pas"
    plain = vpc("run", "--target=s3800", "--stats", source, stdin=b"60\n")
    assert f"cycles: {columns['cost']}\n" in plain.err
    report = json.loads(vpc("report", "--format=json", "--target=s3800", source).out)
    vectors = {name: traits.startswith("vector") for name, traits in columns["loops"].items()}
    assert vectors == {loop["id"]: loop["vector"] for loop in report["loops"]}

    result = gate(vpc, folder, "--jobs=1")
    assert (result.status, result.out) == (0, "no regression in 6 measurements\n"), result
    table = vpc("bench", "--target=s3800", "suite", folder=folder).out
    assert re.search(rf" {columns['cost']} +2 +[12]  inner one/columns.pas\n", table), table


def test_taking_a_pass_out_fails_the_gate(vpc, folder):
    make_suite(folder)
    accepted(vpc, folder, VM)
    steps = re.findall(r"([\w-]+)(\([^)]*\))?", vpc.default_passes)
    for left_out, sign in (
        ("vectorize", r"loop \S+ \(line \d\) was 'vector[^']*' and is 'scalar"),
        ("interchange", r"was '[^']*interchange[^']*' and is"),
        ("hoist-checks", r"\d+ operations in place of \d+ \(\+"),
    ):
        passes = ",".join(name + rest for name, rest in steps if name != left_out)
        result = gate(vpc, folder, VM, f"--passes={passes}")
        assert result.status == WRONG_ANSWER and re.search(sign, result.err), result
        assert "inner one/columns.pas on vm/avx2: " in result.err and "hello" not in result.err


def test_gains_new_programs_and_tolerated_costs_pass(vpc, folder):
    make_suite(folder)
    accepted(vpc, folder, VM, "-O1")
    save(folder, "suite/new.pas", HELLO)
    result = gate(vpc, folder, VM)
    assert result.status == 0 and "new.pas on vm/avx2: it is not in the baseline" in result.out
    assert "was 'scalar' and is 'vector" in result.out and "--accept records" in result.out

    baseline = accepted(vpc, folder, VM)
    baseline["machines"]["vm/avx2"]["programs"]["inner one/columns.pas"]["cost"] -= 1
    (folder / "base.json").write_text("\ufeff" + json.dumps(baseline, indent=1), newline="\r\n")
    assert gate(vpc, folder, VM).status == WRONG_ANSWER
    assert gate(vpc, folder, VM, "--tolerance=0").status == WRONG_ANSWER
    assert gate(vpc, folder, VM, "--tolerance=1").status == 0


def test_a_changed_answer_or_input_and_a_lost_program_fail(vpc, folder):
    make_suite(folder)
    save(folder, "suite/lost.pas", HELLO)
    accepted(vpc, folder, VM)
    save(folder, "suite/hello.pas", HELLO.replace("'hello'", "'hallo'"))
    save(folder, "suite/lost.pas", BROKEN)
    save(folder, "suite/inner one/columns.small.in", "9\n")
    result = gate(vpc, folder, VM)
    assert result.status == WRONG_ANSWER and "3 regressions" in result.err, result
    assert "hello.pas on vm/avx2: its output or its exit status has changed" in result.err
    assert "lost.pas on vm/avx2: it is missing, or no longer compiles" in result.err
    assert "columns.pas on vm/avx2: its input is another" in result.err


def test_a_wrong_answer_is_never_accepted(vpc, folder):
    (folder / "suite").mkdir()
    lie = "{!vpc independent} for i := 2 to 99 do a[i] := a[i - k] + 1; writeln(a[99]) end."
    start = "program lie(input, output); var a: array [0..99] of integer; i, k: integer; begin "
    save(folder, "suite/lie.pas", f"{start} read(k); {lie}")
    save(folder, "suite/lie.in", "1\n")
    result = gate(vpc, folder, VM, "--accept", "--ignore-cost")
    assert (
        result.status == WRONG_ANSWER and "lie.pas on vm/avx2: wrong: line 1" in result.err
    ), result
    assert not (folder / "base.json").exists()


def test_programs_are_taken_as_they_are(vpc, folder):
    (folder / "suite").mkdir()
    wraps = "{$mode objfpc} var s: longint = 7; begin s := s * 1103515245 + 1; writeln(s) end."
    for name in ('a "b".pas', os.fsdecode(b"caf\xe9.pas")):
        save(folder / "suite", name, wraps)
    (folder / "suite/circle").symlink_to(".")
    accepted(vpc, folder, VM)
    assert gate(vpc, folder, VM).out == "no regression in 2 measurements\n"


def test_accepting_one_machine_keeps_the_others(vpc, folder):
    make_suite(folder)
    before = accepted(vpc, folder, "--target=vm")["machines"]
    after = accepted(vpc, folder, VM, "-O0")["machines"]
    assert after["vm/avx512"] == before["vm/avx512"] and after["vm/avx2"] != before["vm/avx2"]


def test_what_is_no_baseline_is_refused_and_left_alone(vpc, folder):
    make_suite(folder)
    assert "--accept makes it" in gate(vpc, folder).err
    good = json.dumps(accepted(vpc, folder, VM))
    for words, message in (
        (["--target=s3800"], "has nothing for s3800"),
        (["--target=host"], "the host has only times"),
        (["--target=ap1000"], "not on 'ap1000'"),
    ):
        result = gate(vpc, folder, *words)
        assert result.status == USAGE and message in result.err, result
    assert "needs --baseline" in vpc("bench", "--accept", "suite", folder=folder).err

    for text, flaw in (
        (HELLO, "no JSON at line 1"),
        ("[]", '"format" must be a string'),
        (good[:-9], "no JSON at line 1"),
        (good.replace('"machines"', '\n\n<<<<<<< HEAD\n"machines"'), "no JSON at line 3"),
        (good.replace('"cost": ', '"cost": -'), '"cost" of "hello.pas" must be a whole number'),
        (good.replace('"cost": ', '"cost": 0, "was": '), '"cost" of "hello.pas" must be above 0'),
    ):
        path = save(folder, "base.json", text)
        result = gate(vpc, folder, VM, "--accept")
        assert result.status == USAGE and "is not a baseline" in result.err, result
        assert flaw in result.err and path.read_text() == text, result

    save(folder, "base.json", good.replace('"version": 1', '"version": 2'))
    assert "not of version 1" in gate(vpc, folder, VM).err
    assert json.dumps(accepted(vpc, folder, VM)) == good


def test_wide_the_host_is_timed(vpc, folder):
    result = vpc("bench", "--target=host", "--repeats=2", save(folder, "hello.pas", HELLO))
    assert result.status == 0 and "microseconds" in result.out and "hello.pas" in result.out

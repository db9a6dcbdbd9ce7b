"""`vpc explore`: its methods, its outcomes, and the files that it keeps."""

import csv
import json
import signal
import subprocess
from xml.etree import ElementTree

from tests.driver.plugins.building import PREFIX_SUMS, build_assorted
from tests.driver.samples import HELLO, names_in, save
from tests.runner.compiler import FAULT, REFUSED, RUNTIME_ERROR, USAGE, WRONG_ANSWER

PASSES = "--passes=promote,simplify,vectorize"

READS = """program reads(input, output);
var a: array [1..9] of integer; n: integer;
begin read(n); a[n] := n; writeln(a[n]) end.
"""


def explore(vpc, folder, *words, **settings):
    return vpc("explore", "--cost=operations", "-o", "out", *words, folder=folder, **settings)


def records(folder, name="out/results.jsonl"):
    return [json.loads(line) for line in (folder / name).read_text().splitlines()]


def lists_by(method, found):
    return sorted(record["passes"] for record in found if record["method"] == method)


def test_costs_are_those_of_a_plain_run_and_the_best_is_named(vpc, folder):
    save(folder, "sums.pas", PREFIX_SUMS)
    words = ["--passes=vectorize,promote", "--permute=promote,vectorize", "sums.pas"]
    result = vpc("explore", *words, folder=folder)
    found = records(folder, "sums.explore/results.jsonl")
    best = result.out.partition("--passes='")[2].partition("'")[0]
    costs = {record["passes"]: record["cost"] for record in found}
    assert result.status == 0 and costs[best] == min(costs.values()) < costs[""], result
    for record in found[0], found[-1]:
        flags = ["--target=s3800", "--stats", f"--passes={record['passes']}"]
        assert f"cycles: {record['cost']}\n" in vpc("run", *flags, "sums.pas", folder=folder).err

    with open(folder / "sums.explore/results.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows == [{key: str(record[key] or "") for key in rows[0]} for record in found]
    labels = {}
    for plot in ("spread", "contribution", "enabling"):
        picture = ElementTree.parse(folder / f"sums.explore/{plot}.svg")
        labels[plot] = {text.strip() for text in picture.getroot().itertext()}
    assert "permute" in labels["spread"] and "promote" in labels["contribution"]


def test_each_method_proposes_its_lists(vpc, folder):
    save(folder, "sums.pas", PREFIX_SUMS)
    (folder / "lists").write_bytes(b"\xef\xbb\xbf# mine\r\ntile( size=8 ),\talias # one\r\n\r\n")
    words = ["--passes=alias,range,alias,fuse", "--lists", "lists", "--leave-one-out", "sums.pas"]
    result = explore(vpc, folder, *words, "--permute=fuse,range", "--random=99")
    found = records(folder)
    assert result.status == 0 and lists_by("given", found) == ["tile(size=8),alias"], result
    assert lists_by("permute", found) == ["alias,fuse,alias,range"]
    assert lists_by("leave-one-out", found) == [
        "alias,alias,fuse",
        "alias,range,alias",
        "alias,range,fuse",
        "range,alias,fuse",
        "range,fuse",
    ]
    assert len(lists_by("random", found)) == 12 - 2

    save(folder, "lists", "alias\npolish\n")
    assert "lists:2: there is no pass 'polish'" in explore(vpc, folder, *words).err
    for flag, message in [
        ("--permute=tile", "no place for 'tile'"),
        ("--target=host", "the costs are"),
        ("--repeats=3", "needs --cost=time"),
        ("--input=none.in", "cannot read the input"),
        ("--print-changed", "does not apply"),
    ]:
        result = explore(vpc, folder, PASSES, flag, "sums.pas")
        assert result.status == USAGE and message in result.err, result


def test_a_search_finds_a_missing_pass_and_which_enables_which(vpc, folder):
    save(folder, "sums.pas", PREFIX_SUMS)
    result = explore(vpc, folder, "--passes=promote", "--vary=vectorize", "--search=8", "sums.pas")
    best = records(folder)[0]
    assert best["method"] == "search" and "promote,vectorize" in best["passes"], result

    save(folder, "call.pas", CALLS)
    assert explore(vpc, folder, "--passes=inline,promote,vectorize", "call.pas").status == 0
    cells = (folder / "out/enabling.gp").read_text().splitlines()
    assert "2 0 100" in cells and "0 2 0" in cells


CALLS = """program calls(output);
var a: array [1..99] of integer; i: integer;
procedure fill(k: integer); begin a[k] := k end;
begin for i := 1 to 99 do fill(i); writeln(a[9]) end.
"""


def test_a_killed_run_resumes_to_the_same_results(vpc, folder):
    """With so long a name, a few of -v's lines fill the pipe, and the run cannot get far ahead."""
    name = save(folder, f"{'s' * 240}.pas", PREFIX_SUMS).name
    words = [PASSES, "--random=5", "--search=56", "--seed=7", name]
    assert explore(vpc, folder, *words, "--jobs=3", "-o", "whole").status == 0
    whole = (folder / "whole/results.jsonl").read_text()

    (folder / "tmp").mkdir()
    journal = folder / "out/results.jsonl"
    command = [vpc.path, "explore", "--cost=operations", "-o", "out", "--jobs=1", "-v", *words]
    command = ["env", "--default-signal=INT", *command]  # which a background job would ignore
    for interrupt in (signal.SIGINT, signal.SIGKILL):
        settings = {"env": {"TMPDIR": str(folder / "tmp")}, "bufsize": 0, "pipesize": 4096}
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, **settings) as run:
            told = [run.stderr.readline() for _ in range(12)]
            run.send_signal(interrupt)
            told += run.stderr.readlines()
        assert run.returncode == -interrupt and journal.read_text().count("\n") >= 11, told
        assert interrupt == signal.SIGKILL or names_in(folder / "tmp") == []
    with open(journal, "a") as file:
        file.write(whole[:30])
    result = explore(vpc, folder, *words)
    assert result.status == 0 and "were already" in result.out, result
    for file in ("results.jsonl", "results.csv", "summary.txt", "spread.gp"):
        assert (folder / "out" / file).read_text() == (folder / "whole" / file).read_text()

    save(folder, "sums.pas", PREFIX_SUMS.replace("* 2", "* 3"))
    assert "were already" not in explore(vpc, folder, PASSES, "sums.pas").out
    assert (folder / "out/earlier.jsonl").read_text() == whole
    infinite = whole.replace('"cost": ', '"cost": Infinity, "former": ')
    for text in ('{"version": 2}\n', whole.replace("\n", "\r"), infinite):
        journal.write_bytes(text.encode())
        result = explore(vpc, folder, PASSES, "sums.pas")
        assert result.status == USAGE and "results.jsonl:1: " in result.err, result
        assert journal.read_bytes() == text.encode()


def test_equal_ir_is_measured_once(vpc, folder):
    counter = "program c; var f: text; begin assign(f, paramstr(1)); append(f); write(f, 'x'); close(f) end."
    save(folder, "c.pas", counter)
    save(folder, "runs", "")
    words = ["--passes=alias,range,subscript", "--random=5", "--jobs=3", "c.pas", "--", "runs"]
    assert explore(vpc, folder, *words).status == 0
    assert len(records(folder)) == 10 and (folder / "runs").read_text() == "xx"


def test_outcomes_are_told_apart(vpc, folder):
    load = build_assorted(folder)
    words = [load, "--passes=promote", "--lists=lists", "sums.pas"]
    save(folder, "lists", "reverse\nreverse(careful=1)\nfail\nfail(how=2)\nfail(how=4)\n")
    result = explore(vpc, folder, *words)
    outcomes = {r["passes"]: (r["outcome"], r["message"]) for r in records(folder)}
    assert result.status == WRONG_ANSWER and "sums.pas: a wrong answer" in result.err, result
    assert outcomes["reverse"] == ("wrong", "line 1 of the output has '158' in place of '1640'")
    assert "no list has the pass 'pad'" in result.err and "pass 'reverse'" not in result.err
    assert outcomes["reverse(careful=1)"] == ("right", None)
    for passes, words_of_message in [
        ("fail", "invalid IR"),
        ("fail(how=2)", "a failed assertion"),
        ("fail(how=4)", "runtime error"),
    ]:
        assert outcomes[passes][0] == "crash" and words_of_message in outcomes[passes][1]
    save(folder, "lists", "fail\n")
    assert explore(vpc, folder, *words).status == FAULT

    save(folder, "lists", "fail(how=3)\n")
    save(folder, "sums.pas", PREFIX_SUMS.replace("for i := 2", "{!vpc require_vector} for i := 2"))
    for seconds in (2, 10, 50):  # a busy machine may keep the sound runs waiting for longer too
        result = explore(vpc, folder, *words, PASSES, f"--timeout={seconds}")
        outcomes = [record["outcome"] for record in records(folder)]
        if "has not ended after" not in result.err and outcomes.count("time-out") <= 1:
            break
    assert result.status == 0 and outcomes == ["right", "time-out", "refused"], result


def test_a_program_must_pass_a_checked_run(vpc, folder):
    save(folder, "reads.pas", READS)
    save(folder, "reads.in", "10\n")
    save(folder, "good", "9\n")
    result = explore(vpc, folder, "--check=none", "reads.pas")
    assert result.status == RUNTIME_ERROR and "reads.pas:3: runtime error" in result.err, result
    assert not (folder / "out").exists()
    assert explore(vpc, folder, PASSES, "--input", "good", "reads.pas").status == 0

    save(folder, "unset.pas", READS.replace("a[n] := n;", ""))
    result = explore(vpc, folder, PASSES, "--input=good", "unset.pas")
    assert result.status == RUNTIME_ERROR and "--check=default" in result.err, result
    assert explore(vpc, folder, PASSES, "--input=good", "--check=default", "unset.pas").status == 0
    assert explore(vpc, folder, save(folder, "bad.pas", "program")).status == REFUSED


def test_a_folder_has_an_input_for_each_program(vpc, folder):
    (folder / "all").mkdir()
    name = 'it\'s <a>, "b" `c`'
    for stem, number in ((name, 3), ("plain", 4)):
        save(folder, f"all/{stem}.pas", READS)
        save(folder, f"all/{stem}.small", f"{number}\n")
    save(folder, "all/helper.pas", "unit helper; interface implementation end.")
    result = explore(vpc, folder, PASSES, "--input=%.small", "all/")
    assert result.status == 0 and "left out: all/helper.pas" in result.err, result
    assert {record["program"] for record in records(folder)} == {name, "plain"}
    with open(folder / "out/results.csv", newline="") as file:
        assert {row["program"] for row in csv.DictReader(file)} == {name, "plain"}
    labels = ElementTree.parse(folder / "out/spread.svg").getroot().itertext()
    assert any("<a>" in label for label in labels)


def test_results_are_utf8_and_survive_an_editor(vpc, folder):
    (folder / "all").mkdir()
    for stem in ("café", "caf\udce9"):
        save(folder, f"all/{stem}.pas", HELLO)
    assert explore(vpc, folder, "--passes=promote", "all").status == 0
    with open(folder / "out/results.csv", newline="", encoding="utf-8") as file:
        assert {row["program"] for row in csv.DictReader(file)} == {"café", "caf\ufffd"}
    assert {"café", "caf\ufffd"} <= set(
        ElementTree.parse(folder / "out/spread.svg").getroot().itertext()
    )

    journal = folder / "out/results.jsonl"
    written = journal.read_bytes()
    journal.write_bytes(b"\xef\xbb\xbf" + written.replace(b"\n", b"\r\n"))
    assert "4 of the 4 were already" in explore(vpc, folder, "--passes=promote", "all").out
    assert journal.read_bytes() == written


def test_a_program_that_never_ends_is_refused(vpc, folder):
    source = save(folder, "p.pas", "program p(output); begin while true do end.")
    result = explore(vpc, folder, "--timeout=1", source)
    assert result.status == USAGE and "has not ended after 1 s" in result.err, result


def test_times_have_repeats_and_a_spread(vpc, folder):
    save(folder, "hello.pas", HELLO)
    result = explore(vpc, folder, "--cost=time", "--repeats=3", "--passes=alias", "hello.pas")
    assert result.status == 0 and "spread" in result.out, result
    for record in records(folder):
        assert record["unit"] == "microseconds" and record["target"] == "host"
        assert 0 < record["least"] <= record["cost"] <= record["greatest"]

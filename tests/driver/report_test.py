"""`vpc report` gives one verdict a loop, and it is true of the final code."""

import os

from tests.driver.report.reading import loops_of
from tests.driver.samples import HELLO, save
from tests.runner.compiler import ROOT

COPIES = ROOT / "tests/driver/copies.vir"

NO_PASS = [
    "    V305 not vector: 'vectorize' is not among the passes",
    "         remedy: compile with -O2, and without --passes",
]

KINDS = """program kinds(input, output);
var a: array [0..999] of integer; i, n: integer;
function depth(n: integer): integer;
begin if n > 0 then depth := depth(n - 1) + 1 else depth := 0 end;
begin
  read(n);
  for i := 1 to n do
    a[i] := i * i;
  for i := 1 to n do writeln(a[i]);
  while a[n] > 100 do n := n - 1;
  repeat n := n div 2 until n < 3;
  writeln(depth(n))
end.
"""

METHODS = """program methods(output);
var a: array [0..999] of integer; i, s: integer;
begin
  for i := 0 to 999 do a[i] := i;
  for i := 0 to 900 do a[i + 20] := a[i] + 1;
  s := 0;
  for i := 0 to 999 do s := s * 3 + a[i];
  writeln(s)
end.
"""


def test_the_text_tells_each_fate_of_a_loops_copies(vpc, folder):
    assert vpc(
        "report", "-O0", "--machine=avx2", "--brief", "--all-messages", COPIES
    ).out.splitlines() == [
        "p.pas:1: for in p: vector",
        "p.pas:2: for in p: vector, if a run-time test passes",
        "p.pas:3: for in p: vector in 1 of 2 copies",
        *NO_PASS,
        "p.pas:4: for in p: scalar, around vector code",
        NO_PASS[0],
        "p.pas:5: for in p: vector",
        "p.pas:6: for in unused: no code",
        "    V306 not vector: it was removed, or it never runs",
        "p.pas:7: for in passed: vector",
        "p.pas:8: for in p: scalar",
        "    V306 not vector: all that is left of it runs only when a run-time guard fails",
        "p.pas:9: recursion in passed: scalar",
        *NO_PASS,
        "5 of 9 loops vectorized for avx2",
    ]


def test_json_reads_its_facts_off_the_code(vpc, folder):
    loops = {loop["id"]: loop for loop in loops_of(vpc, "-O0", COPIES)}
    vectors = ["vector", "tested", "mixed", "inner", "passed"]
    assert [name for name, loop in loops.items() if loop["vector"]] == vectors
    assert [name for name, loop in loops.items() if loop["runtime_test"]] == ["tested"]
    assert [loops["inner"][f"{kind}_copies"] for kind in ("vector", "scalar", "fallback")] == [
        1,
        0,
        1,
    ]


def test_each_kind_of_loop_has_one_verdict(vpc, folder):
    loops = loops_of(vpc, "--ignore-cost", save(folder, "kinds.pas", KINDS))
    assert [(loop["kind"], loop["line"], loop["end_line"]) for loop in loops] == [
        ("recursion", 3, 4),
        ("for", 7, 8),
        ("for", 9, 9),
        ("while", 10, 10),
        ("repeat", 11, 11),
    ]
    assert loops[1]["vector"] and not loops[2]["vector"]
    assert all((loop["reason"] is None) == loop["vector"] for loop in loops)
    assert all(("vectorize" in loop["passes"]) == loop["vector"] for loop in loops)
    assert len({loop["id"] for loop in loops}) == len(loops)


def test_a_reason_is_the_vectorizers_remark(vpc, folder):
    source = save(folder, "kinds.pas", KINDS)
    reason = loops_of(vpc, source)[2]["reason"]
    assert f"vectorize declined: {reason}\n" in vpc("report", "--remarks", source).err


def test_the_report_says_what_vector_code_rests_on(vpc, folder):
    source = save(folder, "methods.pas", METHODS)
    methods = [loop["methods"] for loop in loops_of(vpc, "--ignore-cost", source)]
    assert methods == [
        [],
        ["vectorized, in strips of at most 20, the distance from a[i + 20] to a[i]"],
        [
            "vectorized, with a part that runs lane by lane because "
            "each iteration needs 's' from the one before"
        ],
    ]
    text = " ".join(vpc("report", "--ignore-cost", "--brief", source).out.split())
    assert all(f" {method} " in text for (method,) in methods[1:])


def test_a_recurrence_names_both_references(vpc, folder):
    text = METHODS.replace("a[i + 20] := a[i] + 1", "a[i + 1] := a[i] * a[i] + 1")
    loop = loops_of(vpc, "--machine=avx2", save(folder, "a.pas", text))[1]
    assert loop["messages"][0]["code"] == "V101"
    assert loop["reason"].startswith(
        "a[i] (line 5) reads 1 iteration later what a[i + 1] (line 5) wrote (proved)"
    )


def test_a_program_without_loops(vpc, folder):
    assert loops_of(vpc, save(folder, "a.pas", HELLO)) == []


def test_json_is_valid_for_any_file_name(vpc, folder):
    malformed = b"\xff\xc0\xaf\xed\xa0\x80\xf4\x90\x80\x80\x80\xe2\x82"
    name = 'a "b" \\ \t\n\x01 é€😀 '
    source = save(folder, name + os.fsdecode(malformed), KINDS)
    assert loops_of(vpc, source)[0]["file"] == f"{folder}/{name}" + "\ufffd" * len(malformed)

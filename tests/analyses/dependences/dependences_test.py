"""The dependence matrices as they are printed, and what naming `subscript` adds to a list."""

import re
from pathlib import Path

from tests.driver.report_test import loops_of
from tests.runner.compiler import USAGE

HERE = Path(__file__).parent
WITH_SUBSCRIPT = "promote,simplify,subscript,hoist-checks,simplify,vectorize"

# All dependences through memory in the loops of each routine of subscripts.pas.
EXACT = {
    "coupled": [],
    "skewed": ["flow (<, >) distance (1, -1), proved", "flow (=, <) distance (0, 1), proved"],
    "triangle": [],
    "transposed": [
        "anti (<, >) distance (1..99, -99..-1), proved",
        "flow (<, >) distance (1..99, -99..-1), proved",
        "anti (=, =) distance (0, 0), proved",
    ],
    "masked": [],
    "parity": [],
    "evenshift": [
        "anti (<) distance (1..49), proved if s = 2 * floor(s / 2) and s >= -98 and s <= -2",
        "flow (<) distance (1..49), proved if s = 2 * floor(s / 2) and s >= 2 and s <= 98",
        "anti (=) distance (0), proved if s = 0",
    ],
    "halves": ["output (<) distance (1), proved"],
    "squares": ["anti (=) distance (0), assumed"],
    "packedrows": [],
    "flatrows": ["flow (<, =) distance (1, 0), assumed"],
    "pitched": [
        "output (<, =) distance (1.., 0) or (<, >) distance (1..9, -9..-1),"
        " assumed if s >= 0 and s <= 9"
    ],
    "counted": [],
    "banded": [],
    "searching": ["flow (<) distance (2), proved"],
}


def memory_dependences(vpc, *flags):
    result = vpc("--print-analysis=dependence", *flags, HERE / "subscripts.pas")
    assert result.status == 0, result.err
    _, *parts = re.split(r"^dependences in (\w+):\n", result.out, flags=re.M)
    return {
        routine: re.findall(r"-> \d+ ((?:flow|anti|output) \(.*)", text)
        for routine, text in zip(parts[::2], parts[1::2])
    }


def test_the_exact_tests_find_just_the_true_dependences(vpc, folder):
    found = memory_dependences(vpc)
    for routine, expected in EXACT.items():
        assert found[routine] == expected, f"{routine}: {found[routine]}"


def test_a_list_of_passes_without_subscript_prints_the_baseline(vpc, folder):
    found = memory_dependences(vpc, "--passes=promote,simplify")
    assert "flow (<, *) distance (1.., ..), assumed" in found["triangle"]
    assert "flow (<) distance (1), assumed" in found["parity"]
    assert "flow (=, <) distance (0, 1), proved" in found["skewed"]


def test_all_four_grains_are_printed(vpc, folder):
    result = vpc("--print-analysis=dependence", HERE / "grains.pas")
    assert result.out == (HERE / "grains.txt").read_text(), result.out


def test_routines_of_the_library_are_not_printed(vpc, folder):
    (folder / "h.pas").write_text("program h; procedure p; begin end; begin p; writeln(1) end.")
    for analysis in ("alias", "range", "dependence"):
        result = vpc(f"--print-analysis={analysis}", "--passes=alias", folder / "h.pas")
        assert re.findall(r"^\w+ in (\w+)", result.out, flags=re.M) == ["h", "p"], result


def test_an_unknown_analysis_is_refused_with_the_choices(vpc, folder):
    result = vpc("--print-analysis=shape", HERE / "grains.pas")
    assert result.status == USAGE
    assert "choose from alias, range, dependence" in result.err


def vectorized_routines(vpc, passes):
    """Whether each needs a run-time test."""
    flags = ["--ignore-cost", "--machine=avx2", f"--passes={passes}"]
    loops = loops_of(vpc, *flags, HERE / "module.pas")
    return {loop["routine"]: loop["runtime_test"] for loop in loops if loop["vector"]}


def test_subscript_vectorizes_what_the_baseline_cannot(vpc, folder):
    baseline = vectorized_routines(vpc, WITH_SUBSCRIPT.replace("subscript,", ""))
    precise = vectorized_routines(vpc, WITH_SUBSCRIPT)
    for routine in ("bounded", "coupled", "masked", "squares"):
        assert routine not in baseline and precise[routine] is False, routine
    assert "shifted" not in baseline and precise["shifted"] is True

"""`--print-analysis=recursion` shows each normal form, and the report's advice can be followed."""

from pathlib import Path

from tests.runner.compiler import ROOT

HERE = Path(__file__).parent
PROGRAMS = ROOT / "tests/programs/recursion"


def test_normal_forms_of_textbook_recursions(vpc, folder):
    result = vpc("--print-analysis=recursion", str(PROGRAMS / "textbook.pas"), folder=folder)
    assert result.out == (HERE / "textbook.txt").read_text(), result.out + result.err


def test_each_kind_of_footprint_is_named(vpc, folder):
    result = vpc("--print-analysis=recursion", str(PROGRAMS / "heaps-and-ends.pas"), folder=folder)
    rows = [line.strip() for line in result.out.splitlines() if "independent:" in line]
    assert rows == [
        "independent: each keeps to element k and its children, in a heap",
        "independent: each keeps to element k, in a heap",
        "independent: each keeps to the elements low..high, and only reads the two at the ends",
    ], (
        result.out + result.err
    )


def test_backtracking_runs_in_lanes_once_its_state_is_passed_by_value(vpc, folder):
    source = str(PROGRAMS / "queens-by-value.pas")
    report = vpc("report", "--brief", "--machine=avx2", source, folder=folder).out
    assert "recursion in shared: scalar" in report, report
    assert "it backtracks: 'taken' is changed" in report, report
    assert "pass that state by value" in report, report
    assert "recursion in insets: vector" in report, report

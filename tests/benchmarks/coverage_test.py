"""The coverage suite's C twins and its command. Its Pascal runs with all the other programs."""

import sys

from benchmarks.coverage.suite import categories, loop_lines, loop_names
from tests.runner.compiler import ROOT, execute


def coverage(vpc, *words, **settings):
    command = [sys.executable, "-m", "benchmarks.coverage", "--vpc", vpc.path, *words]
    return execute(command, folder=ROOT, **settings)


def test_twins_print_the_same_checksums(vpc, folder):
    for program in categories():
        twin = program.with_suffix(".c")
        built = execute(["cc", "-ffp-contract=off", twin, "-lm", "-o", folder / "twin"])
        assert built.status == 0, built.err
        result = execute([folder / "twin"], stdin=program.with_suffix(".in").read_bytes())
        assert result.out == program.with_suffix(".out").read_text(), twin


def test_each_loop_has_a_heading_in_both_languages_and_a_checksum(vpc, folder):
    for program in categories():
        count = len(loop_names(program))
        assert len(loop_lines(program)) == count, program
        assert len(loop_lines(program.with_suffix(".c"))) == count, program
        assert len(program.with_suffix(".out").read_text().splitlines()) == count, program


def test_verdicts_belong_to_the_loop_under_test(vpc, folder):
    result = coverage(vpc, "^dependence|recurrences")
    assert result.status == 0, result.err
    rows = {line.split()[0]: line.split()[1:] for line in result.out.splitlines()}
    assert set(rows["dependence/triad"]) == {"yes"}
    assert rows["recurrences/threeTerm"][0] == "-"
    assert "(proved); a register carries it" in " ".join(rows["recurrences/threeTerm"])


def test_missing_peers_are_named_and_skipped(vpc, folder):
    result = coverage(vpc, "reordering", environment={"PATH": str(folder)})
    assert result.status == 0, result.err
    assert "gcc is missing" in result.out and "clang-19 is missing" in result.out
    assert "total of 5" in result.out

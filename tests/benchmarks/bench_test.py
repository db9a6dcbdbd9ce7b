"""`make bench`, and the twins of the whole programs. No test here rests on a measured time."""

import json
import os
import shutil
import sys
from xml.etree import ElementTree

from benchmarks.bench.results import Results, Timing
from benchmarks.common import PROGRAMS
from tests.runner.compiler import ROOT, execute

STEADY = [1.00, 1.01, 1.02, 1.03, 1.04]


def bench(*words, **settings):
    return execute([sys.executable, "-m", "benchmarks.bench", *words], folder=ROOT, **settings)


def times(factor, runs=STEADY):
    return [factor * seconds for seconds in runs]


def saved(path, programs):
    timings = {
        name: Timing("kernels", "", dict(zip(("vpc", "gcc", "clang"), seconds)))
        for name, seconds in programs.items()
    }
    contenders = {"vpc": path.name, "gcc": "12", "clang": "19"}
    Results("", "Bob's `CPU`", 5, contenders, programs=timings).save(path)
    return path


def test_twins_print_the_same(vpc, folder):
    for twin in sorted(PROGRAMS.glob("*.c")):
        built = execute(["cc", "-ffp-contract=off", twin, "-lm", "-o", folder / "twin"])
        assert built.status == 0, built.err
        result = execute([folder / "twin"], stdin=twin.with_suffix(".small.in").read_bytes())
        assert result.out == twin.with_suffix(".small.out").read_text(), twin


def test_a_missing_peer_and_a_wrong_one_are_skipped_and_named(vpc, folder):
    for tool in ("cc", "gcc", "as", "ld"):
        (folder / tool).symlink_to(shutil.which(tool))
    (folder / "fpc").write_text(
        '#!/bin/sh\nfor word; do case $word in -o*) /bin/cp /bin/true "${word#-o}";; esac; done\n'
    )
    os.chmod(folder / "fpc", 0o755)
    words = ["--vpc", vpc.path, "--small", "--runs=2", "--save", folder / "times.json", "loop-dot"]
    result = bench(*words, environment={"PATH": str(folder)})
    assert result.status == 0, result.err
    assert "skipped polly: clang-19 is missing" in result.out
    assert "skipped fpc on loop-dot: a wrong result" in result.out

    document = json.loads((folder / "times.json").read_text())
    runs = {name: len(runs) for name, runs in document["programs"]["loop-dot"]["seconds"].items()}
    assert document["version"] == 1 and runs == {"vpc": 2, "gcc": 2, "gcc-unrolled": 2}
    assert document["cpu"] in result.out
    assert bench("--show", folder / "times.json").out in result.out


def test_the_table_and_the_chart_compare_with_the_best_c(vpc, folder):
    programs = {"first": [times(1), times(8), times(9)], "second": [times(2), times(3), times(1)]}
    result = bench("--show", saved(folder / "times", programs), "--chart", folder / "chart.svg")
    rows = {line.split()[0]: line.split()[-3:] for line in result.out.splitlines() if line}
    assert result.status == 0 and rows["first"] == ["2.0%", "-", "8.00"], result
    assert rows["second"][-1] == "0.50" and rows["kernels:"][-1] == "2.00"
    labels = {text.strip() for text in ElementTree.parse(folder / "chart.svg").getroot().itertext()}
    assert {"first", "8.00", "0.50", "2.00", "GCC"} <= labels and not {
        "Free Pascal",
        "NaN",
    } & labels


def test_real_changes_are_told_from_noise(vpc, folder):
    cases = {
        "slower": ("SLOWER", [times(1.1), STEADY, STEADY]),
        "faster": ("faster", [times(0.9), STEADY, STEADY]),
        "busy-machine": ("noise", [times(1.3)] * 3),
        "hidden-by-drift": ("SLOWER", [STEADY, times(0.8), times(0.8)]),
        "scattered": ("noise", [[0.9, 1.0, 1.3, 1.4, 1.5], STEADY, STEADY]),
        "peers-disagree": ("noise", [times(1.1), times(0.8), times(1.25)]),
        "tiny": ("noise", [[1.045] * 5, STEADY, STEADY]),
    }
    old = saved(folder / "old", {name: [STEADY] * 3 for name in [*cases, "dropped"]})
    new = saved(folder / "new", {name: seconds for name, (_, seconds) in cases.items()})
    result = bench("--compare", old, new)
    verdicts = {line.split()[0]: line.split()[-1] for line in result.out.splitlines()}
    assert all(verdicts[name] == verdict for name, (verdict, _) in cases.items()), result.out
    assert result.status == 5 and "only in the old file" in result.out
    assert bench("--compare", new, new).status == 0

    new.write_text(new.read_text().replace('"version": 1', '"version": 2'))
    assert "not a file of timings of version 1" in bench("--compare", old, new).err

"""Whole programs, which must give one result under every setting of the compiler."""

import json
import random
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tests.runner.compiler import CPU_LEVELS, REFUSED, ROOT, RUNTIME_ERROR, Compiler, Flags, Result
from tests.runner.test import (
    Test,
    expect_status,
    expect_text,
    fail,
    name_of,
    read_input,
    read_text,
)

PROGRAM_FOLDERS = (ROOT / "tests/programs", ROOT / "benchmarks", ROOT / "examples")

# These take so long to compile that they get few settings.
LARGE_PROGRAMS = ROOT / "benchmarks/programs"

# What runs before the pass that a `by` mark names.
PREPARATION = "inline,promote,simplify,alias,range,subscript,hoist-checks,simplify"

MARK = re.compile(r"\{ expect: ([a-z -]+?) \}")
VM, S3800, EAGER = "--target=vm", "--target=s3800", "--ignore-cost"


def host_rows(vpc: Compiler, chance: random.Random, wide: bool) -> list[Flags]:
    """A build for the host costs as much as ten runs on the vm, so a program gets only some."""
    *lower_levels, top_level = ([f"--cpu={level}", EAGER] for level in vpc.cpu_levels)
    usual = [["--target=host"], top_level]
    if not wide:
        return [chance.choice([*usual, *usual, *lower_levels])]
    return [*usual, chance.choice([*lower_levels, ["-O0"], ["--machine=avx512-twins", EAGER]])]


def settings(vpc: Compiler, name: str, wide: bool) -> Iterator[tuple[str, Flags]]:
    """The options under which a program runs, each with a title. The program's name decides every
    choice, so that each run of the tests makes the same ones."""
    chance = random.Random(name)
    rows: list[Flags] = [[VM, "-O0"], *host_rows(vpc, chance, wide)]
    simulated = [[S3800, EAGER, "--cpus=4"], [S3800], [S3800, "-O0"]]
    if wide:
        rows += [[VM, "-O1"], [VM, EAGER, f"--strip-length={chance.choice((1, 7, 4096))}"]]
        rows += simulated
        if len(name) % 2 == 0:
            rows.append([VM, "--machine=ap1000", "--cells=3", EAGER])
    else:
        rows.append(simulated[len(name) % len(simulated)])
    for row in rows:
        yield " ".join(row), row

    for number in (1, 2, 3) if wide else (1,):
        target = chance.choice(["vm", "vm", "host"]) if number == 3 else "vm"
        passes = f"--passes={vpc.random_passes(chance)}"
        yield f"order {number}", [f"--target={target}", EAGER, passes]


def mark_flags(mark: str) -> tuple[str, ...]:
    if mark.startswith("by "):
        return EAGER, f"--passes={PREPARATION},{mark.removeprefix('by ')},vectorize"
    return (EAGER,)


def loop_mark_holds(mark: str, line: int, loops: list[dict[str, Any]]) -> bool:
    marked = [loop for loop in loops if loop["line"] == line]
    if mark == "scalar":
        return bool(marked) and not any(loop["vector"] or loop["parallel"] for loop in marked)
    if mark == "parallel":
        return any(loop["parallel"] for loop in marked)
    if mark.startswith("by "):
        return any(mark.removeprefix("by ") in loop["passes"] for loop in marked)
    end = max((loop["end_line"] for loop in marked), default=0)
    vectors = [loop for loop in loops if line <= loop["line"] <= end and loop["vector"]]
    if mark == "vector static":
        return any(not loop["runtime_test"] for loop in vectors)
    return mark == "vector" and bool(vectors)


@dataclass(frozen=True)
class Program:
    vpc: Compiler
    source: Path

    def marks(self) -> list[tuple[int, str]]:
        lines = enumerate(read_text(self.source).split("\n"), 1)
        return [(number, mark) for number, line in lines for mark in MARK.findall(line)]

    def places(self, kind: str) -> list[str]:
        return [f"{self.source.name}:{line}:" for line, mark in self.marks() if mark == kind]

    def loop_marks(self) -> list[tuple[int, str]]:
        return [(line, mark) for line, mark in self.marks() if not mark.endswith("-error")]

    def beside(self, suffix: str) -> Path:
        """A benchmark is tested on its small input."""
        small = self.source.with_suffix(".small" + suffix)
        return small if small.exists() else self.source.with_suffix(suffix)

    def expect_stop(self, result: Result, kind: str, status: int) -> None:
        places = self.places(kind)
        expect_status(result, status if places else 0)
        if places and not any(place in result.err for place in places):
            raise fail(result, f"the error is not at {' or '.join(places)}")
        if "runtime error: invalid access" in result.err:
            raise fail(result, "no check came before the access")

    def check_refusal(self) -> None:
        result = self.vpc("--std=iso", "--emit=ir", "-o", "/dev/null", self.source)
        self.expect_stop(result, "compile-error", REFUSED)

    def check_run(self, flags: Flags, source: Path | None = None) -> None:
        stdin = read_input(self.beside(".in"))
        with tempfile.TemporaryDirectory() as folder:  # for the files that it writes
            words = ("run", "--verify-each", *flags)
            result = self.vpc(*words, source or self.source, stdin=stdin, folder=Path(folder))
        for refusal in ("byte-order-error", "extended-error"):
            if S3800 in flags and self.places(refusal):
                self.expect_stop(result, refusal, REFUSED)
                return
        self.expect_stop(result, "runtime-error", RUNTIME_ERROR)
        expect_text(result, result.out, self.beside(".out"))

    def check_round_trip(self) -> None:
        """Saved IR prints the same again, and still gives the program's result."""
        with tempfile.TemporaryDirectory() as folder:
            saved = Path(folder, "saved.vir")
            expect_status(self.vpc("--emit=ir", EAGER, "-o", saved, self.source), 0)
            again = self.vpc("--emit=ir", "-O0", saved)
            expect_status(again, 0)
            if again.out != read_text(saved):
                raise fail(again, "the IR changed on its way through the parser")
            self.check_run([VM, "-O0", "--strip-length=3"], saved)

    def check_build(self, level: str) -> None:
        expect_status(self.vpc(f"--cpu={level}", EAGER, "-o", "/dev/null", self.source), 0)

    def check_loop_marks(self) -> None:
        """The code that honours the marks must also give the program's result."""
        for flags in sorted({mark_flags(mark) for _, mark in self.loop_marks()}):
            result = self.vpc("report", "--format=json", *flags, self.source)
            expect_status(result, 0)
            loops = json.loads(result.out)["loops"]
            for line, mark in self.loop_marks():
                if mark_flags(mark) == flags and not loop_mark_holds(mark, line, loops):
                    reasons = [loop["reason"] for loop in loops if loop["line"] == line]
                    raise fail(result, f"line {line} is not '{mark}': {reasons}")
            if flags != (EAGER,):  # the round trip already runs that code
                self.check_run([VM, *flags])

    def tests(self, wide: bool) -> Iterator[Test]:
        name = partial(name_of, self.source)
        if self.places("compile-error"):
            yield Test(name("refused"), self.check_refusal)
            return
        if self.source.parent == LARGE_PROGRAMS:
            for target in (VM, "--target=host", S3800) if wide else (VM,):
                yield Test(name(target), partial(self.check_run, [target]))
            return
        for row, flags in settings(self.vpc, self.source.name, wide):
            yield Test(name(row), partial(self.check_run, flags))
        yield Test(name("round trip"), self.check_round_trip)
        if self.loop_marks():
            yield Test(name("marks"), self.check_loop_marks)
        for level in CPU_LEVELS:
            if wide and level not in self.vpc.cpu_levels:
                yield Test(name(f"builds for {level}"), partial(self.check_build, level))


def collect(vpc: Compiler, wide: bool) -> Iterator[Test]:
    for folder in PROGRAM_FOLDERS:
        for source in sorted(folder.rglob("*.pas")):
            yield from Program(vpc, source).tests(wide)

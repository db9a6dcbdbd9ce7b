"""The settings that a program is tried under, and the comparison with the reference run."""

import random
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from tests.generator.program import Program
from tests.generator.types import COUNTERS
from tests.runner.compiler import CPU_LEVELS, RUNTIME_ERROR, Compiler, Flags, Result

REFERENCE = ("--target=vm", "-O0")
STRIP_LENGTHS = (1, 2, 3, 4, 5, 7, 8, 16, 33, 4096)
THREAD_COUNTS = (1, 2, 2, 3, 7)
CELL_COUNTS = (2, 3, 3, 4, 7)
THREADS = "OMP_NUM_THREADS="  # stands among the flags, and goes into the environment
CHANGED = re.compile(r"^vpc: pass (\S+): changed$", re.MULTILINE)
INVALID_ACCESS = "runtime error: invalid access"  # which a check should have come before
SOURCE_NAME = "generated.pas"
REMARK = re.compile(rf"^{SOURCE_NAME}:(\d+): ([\w-]+: .*)$", re.MULTILINE)

# The loops that only fill and print variables, which would make any pass seem to fire.
SET_UP_LOOP = re.compile(rf"\s*for ({'|'.join(COUNTERS)}) :=")

# How the remark on each method begins.
METHODS = {
    "vectorize": "vectorize: vectorized",
    "early exit": "vectorize: vectorized up to the iteration that leaves it",
    "outer loop": "vectorize: runs in the lanes of the loop around it",
    "counted search": "while-split: its iterations are counted",
    "control split": "while-split: split into the part that decides",
    "printing split": "while-split: its computation is split",
    "short rows": "collapse: has a version for each length",
    "flat nest": "collapse: collapsed into one loop, flat",
    "index lists": "collapse: collapsed into one loop, through index lists",
    "constant lists": "collapse: collapsed into one loop, through index lists that are made at",
    "blocks of calls": "breadth-first: calls of one depth run together",
    "linear recursion": "breadth-first: it makes one call at a time",
    "reroll": "reroll: rerolled",
    "distribute": "distribute: distributed",
    "interchange": "interchange: made the innermost loop",
    "tile": "tile: cut into tiles",
    "fuse": "fuse: fused",
    "unroll-jam": "unroll-jam: runs",
    "unroll": "unroll: unrolled",
    "threads": "outline: runs on threads",
    "ordered tail": "parallelize: its iterations can run on threads, but",
    "divided among cells": "partition: its iterations are divided",
    "side by side": "parallelize: 2 calls or nests",
}

# Small enough for short loops to take several blocks and to overflow their lists.
SMALL_PARAMETERS = {
    "breadth-first": ("block", (1, 2, 5, 32)),
    "parallelize": ("block", (1, 2, 5, 16)),
    "tile": ("size", (0, 2, 4)),
    "unroll-jam": ("factor", (0, 2, 3)),
    "while-split": ("block", (2, 3, 7)),
    "collapse": ("list", (1, 5, 20, 70)),
}


@dataclass(frozen=True)
class Bench:
    """A folder in which to run programs."""

    vpc: Compiler
    folder: Path
    time_limit: float

    def run(self, program: Program, flags: Flags) -> Result:
        (self.folder / SOURCE_NAME).write_text(program.source)
        options = [flag for flag in flags if not flag.startswith(THREADS)]
        return self.vpc(
            *("run", "-v", "--remarks", "--std=iso", "--verify-each", *options, SOURCE_NAME),
            environment=dict(flag.split("=") for flag in flags if flag.startswith(THREADS)),
            folder=self.folder,
            stdin=program.stdin.encode(),
            time_limit=self.time_limit,
        )


def what_fired(program: Program, result: Result) -> set[str]:
    """Passes and methods. One that has remarks counts only by those."""
    lines = program.source.split("\n")
    remarks = [
        remark
        for line, remark in REMARK.findall(result.err)
        if not SET_UP_LOOP.match(lines[int(line) - 1])
    ]
    methods = {name for name, start in METHODS.items() for r in remarks if r.startswith(start)}
    passes = set(CHANGED.findall(result.err))
    judged = {start.partition(":")[0] for start in METHODS.values()}
    return methods | passes - judged | {remark.partition(":")[0] for remark in remarks}


def recurses(result: Result) -> bool:
    """`breadth-first` has a remark on each recursion that is left by then."""
    return bool(re.search(rf"^{SOURCE_NAME}:\d+: breadth-first", result.err, re.MULTILINE))


def last_line(result: Result) -> str:
    return result.err.strip().rpartition("\n")[2]


def is_usable(reference: Result) -> bool:
    return reference.status in (0, RUNTIME_ERROR)


def mismatch(reference: Result, result: Result, flags: Flags) -> str | None:
    """Of several operations that would fail, any may be named, except at -O0."""
    if result.status is None:
        return "no answer"
    if result.status != reference.status:
        return f"status {result.status} instead of {reference.status}"
    if INVALID_ACCESS in last_line(result) and INVALID_ACCESS not in last_line(reference):
        return "invalid access"
    if result.out != reference.out:
        return "wrong output"
    if "-O0" in flags and result.status != 0 and last_line(result) != last_line(reference):
        return "wrong message"
    return None


def random_pipeline(vpc: Compiler, chance: random.Random) -> str:
    """A wholly random list seldom gets far, so half of them are changes to the default one."""
    if chance.random() < 0.5:
        return vpc.random_passes(chance)
    steps = split_passes(vpc.default_passes)
    for extra in split_passes(vpc.random_passes(chance))[: chance.randint(1, 4)]:
        if steps and chance.random() < 0.4:
            del steps[chance.randrange(len(steps))]
        steps.insert(chance.randint(0, len(steps)), extra)
    if chance.random() < 0.3:  # the passes that follow then work on code that threads share
        steps.insert(chance.randint(0, len(steps)), "parallelize,outline")
    return ",".join(steps)


def with_small_parameters(passes: str, chance: random.Random) -> str:
    steps = split_passes(passes)
    for position, step in enumerate(steps):
        if step in SMALL_PARAMETERS and chance.random() < 0.7:
            name, values = SMALL_PARAMETERS[step]
            steps[position] = f"{step}({name}={chance.choice(values)})"
    return ",".join(steps)


def split_passes(passes: str) -> list[str]:
    return re.findall(r"[\w-]+(?:\([^)]*\))?", passes)


def trials(vpc: Compiler, seed: int, succeeds: bool, targets: Collection[str]) -> list[Flags]:
    """A program that `succeeds` under the default checks must do the same with none. Of the
    `targets` the vm gets several trials, and each other one."""
    chance = random.Random(seed)

    def vm() -> list[str]:
        length, machine = chance.choice(STRIP_LENGTHS), chance.choice([*CPU_LEVELS, "zen3"])
        return ["--target=vm", f"--strip-length={length}", f"--machine={machine}"]

    def host() -> list[str]:
        levels = [f"--cpu={level}" for level in vpc.cpu_levels]
        machine = chance.choice([*levels, *levels[1:], "--machine=avx512-twins"])
        return [machine, f"{THREADS}{chance.choice(THREAD_COUNTS)}"]

    def eager(passes: str) -> list[str]:
        return ["--ignore-cost", f"--passes={with_small_parameters(passes, chance)}"]

    def order() -> list[str]:
        return eager(random_pipeline(vpc, chance))

    unchecked = ["--ignore-cost", "--check=none"] if succeeds else ["-O1"]
    rows: list[Flags] = [vm(), vm() + eager(vpc.default_passes), vm() + order(), vm() + order()]
    rows = [*rows, vm() + unchecked] if "vm" in targets else []
    if "host" in targets:
        rows.append(
            host() + chance.choice([["--ignore-cost"]] * 5 + [order(), unchecked, [], ["-O0"]])
        )
    s3800 = ["--target=s3800", "--machine=s3800", f"--cpus={chance.choice((1, 2, 3, 4))}"]
    if "s3800" in targets:
        ways = [eager(vpc.default_passes)] * 4 + [order(), unchecked, [], ["-O0"]]
        rows.append(s3800 + chance.choice(ways))
    cells = [f"--cells={chance.choice(CELL_COUNTS)}"]
    cells += chance.choice([eager(vpc.default_passes)] * 2 + [order(), order(), unchecked])
    if "vm" in targets and ("ap1000" in targets or seed % 4 == 0):
        rows.append(["--target=vm", "--machine=ap1000", *cells])
    if "ap1000" in targets:
        rows.append(["--target=ap1000", *cells])
    return rows

"""The settings that a program is tried under, and the comparison with the reference run."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from tests.generator.program import Program
from tests.runner.compiler import RUNTIME_ERROR, Compiler, Flags, Result

REFERENCE = ("--target=vm", "-O0")
STRIP_LENGTHS = (1, 2, 3, 4, 5, 7, 8, 16, 33, 4096)
CHANGED = re.compile(r"^vpc: pass (\S+): changed$", re.MULTILINE)
SOURCE_NAME = "generated.pas"


@dataclass(frozen=True)
class Bench:
    """A folder in which to run programs."""

    vpc: Compiler
    folder: Path
    time_limit: float

    def run(self, program: Program, flags: Flags) -> Result:
        (self.folder / SOURCE_NAME).write_text(program.source)
        return self.vpc(
            *("run", "-v", "--std=iso", "--verify-each", *flags, SOURCE_NAME),
            folder=self.folder,
            stdin=program.stdin.encode(),
            time_limit=self.time_limit,
        )


def passes_that_fired(result: Result) -> set[str]:
    return set(CHANGED.findall(result.err))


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
    return ",".join(steps)


def split_passes(passes: str) -> list[str]:
    return re.findall(r"[\w-]+(?:\([^)]*\))?", passes)


def trials(vpc: Compiler, seed: int, succeeds: bool, on_host: bool) -> list[Flags]:
    """A program that `succeeds` under the default checks must do the same with none."""
    chance = random.Random(seed)

    def vm() -> list[str]:
        return ["--target=vm", f"--strip-length={chance.choice(STRIP_LENGTHS)}"]

    def host() -> list[str]:
        levels = [f"--cpu={level}" for level in vpc.cpu_levels]
        return [chance.choice([*levels, *levels[1:], "--machine=avx512-twins"])]

    def order() -> list[str]:
        return ["--ignore-cost", f"--passes={random_pipeline(vpc, chance)}"]

    unchecked = ["--ignore-cost", "--check=none"] if succeeds else ["-O1"]
    rows: list[Flags] = [vm(), [*vm(), "--ignore-cost"], vm() + order(), vm() + order()]
    rows.append(vm() + unchecked)
    if on_host:
        rows.append(
            host() + chance.choice([["--ignore-cost"]] * 5 + [order(), unchecked, [], ["-O0"]])
        )
    return rows

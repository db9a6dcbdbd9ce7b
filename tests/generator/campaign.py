"""Tries one seed under its settings, and reduces what fails."""

import shlex
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from tests.generator.program import Program, generate
from tests.generator.shrink import shrink
from tests.generator.trials import (
    REFERENCE,
    Bench,
    is_usable,
    last_line,
    mismatch,
    recurses,
    trials,
    what_fired,
)
from tests.runner.compiler import RUNTIME_ERROR, TIME_LIMIT, Compiler, Flags

SHRINKING_TIME_LIMIT = 15.0


@dataclass
class Outcome:
    seed: int
    stopped: bool = False  # at a run-time error, rightly
    recurses: bool = False
    fired: set[str] = field(default_factory=set)
    problem: str | None = None
    flags: Flags = REFERENCE  # under which it showed
    detail: str = ""

    def __str__(self) -> str:
        return (
            f"seed {self.seed}: {self.problem} under {shlex.join(self.flags)} {self.detail}".strip()
        )


def try_seed(vpc: Compiler, seed: int, targets: Collection[str]) -> Outcome:
    program = generate(seed)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(vpc, Path(folder), TIME_LIMIT)
        reference = bench.run(program, REFERENCE)
        outcome = Outcome(seed, stopped=reference.status != 0)
        if not is_usable(reference) or (outcome.stopped and not program.may_fail):
            outcome.problem = f"status {reference.status}"
            errors = [line for line in reference.err.splitlines() if "error" in line]
            outcome.detail = errors[0] if errors else last_line(reference)
            return outcome
        for flags in trials(vpc, seed, not outcome.stopped, targets):
            result = bench.run(program, flags)
            outcome.fired |= what_fired(program, result)
            outcome.recurses |= recurses(result)
            if problem := mismatch(reference, result, flags):
                outcome.problem, outcome.flags = problem, flags
                outcome.detail = last_line(result) if result.status else ""
                break
    return outcome


def save_reproducer(vpc: Compiler, outcome: Outcome, folder: Path, seconds: float) -> Path:
    """Shrinks for about `seconds`, and writes a test that docs/testing.md's rules pick up."""
    program, flags = generate(outcome.seed), outcome.flags
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(vpc, Path(scratch), SHRINKING_TIME_LIMIT)

        def fails(program: Program, flags: Flags) -> bool:
            reference = bench.run(program, REFERENCE)
            if not is_usable(reference) or (reference.status and "--check=none" in flags):
                return False
            return mismatch(reference, bench.run(program, flags), flags) == outcome.problem

        if flags != REFERENCE:
            if not any(flag.startswith(("--passes", "-O")) for flag in flags):
                flags = [*flags, f"--passes={vpc.default_passes}"]
            program, flags = shrink(program, flags, fails, seconds)
    return write_test(vpc, folder / f"seed{outcome.seed}.pas", program, flags)


def write_test(vpc: Compiler, source: Path, program: Program, flags: Flags) -> Path:
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(f"{{ flags: {shlex.join(flags)} }}\n{program.source}")
    source.with_suffix(".in").write_text(program.stdin)
    reference = vpc(
        "run", *REFERENCE, source.name, folder=source.parent, stdin=program.stdin.encode()
    )
    source.with_suffix(".out").write_bytes(reference.out.encode("latin-1"))
    if reference.status == RUNTIME_ERROR:
        source.with_suffix(".err").write_bytes(reference.err.encode("latin-1"))
    return source

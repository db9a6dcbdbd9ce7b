"""Times each loop of a program under several builds."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.common import children_seconds, run, same_word
from benchmarks.coverage.suite import Compiler, loop_names

# The repeats grow until the fastest build is busy for this long.
LEAST_SECONDS = 0.003
FIRST_REPEATS, MOST_REPEATS = 1000, 1_000_000


def run_loop(executable: Path, program: Path, number: int, repeats: int) -> tuple[float, str]:
    """The processor time, which other work on the machine disturbs least, and the checksum."""
    sizes = program.with_suffix(".in").read_text().splitlines()[1]
    start = children_seconds()
    output = run([executable], f"{repeats} {number}\n{sizes}\n").stdout
    return children_seconds() - start, output.split()[1]


def time_loop(executables: Sequence[Path], program: Path, number: int, runs: int) -> list[float]:
    """Seconds a repeat: the least of each build's runs, less that of a run with no repeats."""

    def least(repeats: int) -> list[float]:
        rounds = [[run_loop(e, program, number, repeats) for e in executables] for _ in range(runs)]
        checksums = {e.name: checksum for e, (_, checksum) in zip(executables, rounds[0])}
        if not all(same_word(checksum, rounds[0][0][1]) for checksum in checksums.values()):
            sys.exit(f"{loop_names(program)[number - 1]}: the checksums differ: {checksums}")
        return [min(seconds for seconds, _ in results) for results in zip(*rounds)]

    def net(repeats: int) -> list[float]:
        return [(busy - idle) / repeats for busy, idle in zip(least(repeats), start_up)]

    start_up = least(0)
    repeats = FIRST_REPEATS
    while min(times := net(repeats)) * repeats < LEAST_SECONDS and repeats < MOST_REPEATS:
        repeats *= 4
    return times


def time_program(program: Path, compilers: Sequence[Compiler], runs: int) -> Iterator[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        executables = [Path(folder, compiler.name) for compiler in compilers]
        for compiler, executable in zip(compilers, executables):
            compiler.build(program, executable)
        for number, _ in enumerate(loop_names(program), 1):
            yield time_loop(executables, program, number, runs)

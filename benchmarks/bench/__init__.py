"""What the commands that time programs share: where they are, and how a run is checked."""

import math
import re
import subprocess
import sys
import time
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parents[1]
KERNELS, PROGRAMS = BENCHMARKS / "kernels", BENCHMARKS / "programs"

# The C compilers get every option that keeps reals strict.
C_FLAGS = "-O3 -march=native -fno-math-errno -fno-trapping-math -ffp-contract=off".split()


def same_word(word: str, wanted: str) -> bool:
    """Compilers differ in how they round: a real may be off in its last or its tenth digit."""
    if not all(re.fullmatch(r"-?\d+\.\d+", number) for number in (word, wanted)):
        return word == wanted
    last_digit = 10.0 ** -len(wanted.partition(".")[2])
    return math.isclose(float(word), float(wanted), rel_tol=1e-9, abs_tol=1.01 * last_digit)


def time_if_right(executable: Path, program: Path, size: str = "") -> float | None:
    """The seconds of a run on NAME.in, or with a size of ".small" on NAME.small.in."""
    with program.with_suffix(f"{size}.in").open("rb") as stdin:
        start = time.perf_counter()
        result = subprocess.run([executable], stdin=stdin, capture_output=True, encoding="latin-1")
        seconds = time.perf_counter() - start
    words, wanted = result.stdout.split(), program.with_suffix(f"{size}.out").read_text().split()
    is_right = len(words) == len(wanted) and all(map(same_word, words, wanted))
    return seconds if result.returncode == 0 and is_right else None


def time_run(executable: Path, program: Path) -> float:
    seconds = time_if_right(executable, program)
    if seconds is None:
        sys.exit(f"{program.stem}: {executable.name} gives a wrong result")
    return seconds

"""What the benchmark commands share: their options, their programs, and how a run is checked."""

import argparse
import json
import math
import re
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

BENCHMARKS = Path(__file__).resolve().parent
KERNELS, PROGRAMS = BENCHMARKS / "kernels", BENCHMARKS / "programs"

# The C compilers get every option that keeps reals strict.
C_FLAGS = "-O3 -march=native -fno-math-errno -fno-trapping-math -ffp-contract=off".split()

Command = Sequence[str | Path]
Key = TypeVar("Key")


def count(word: str) -> int:
    if int(word) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(word)


def pattern(word: str) -> re.Pattern[str]:
    try:
        return re.compile(word)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{word}' is not a pattern: {error}") from error


class Parser(argparse.ArgumentParser):
    def __init__(self, module: str, description: str | None) -> None:
        super().__init__(prog=f"python3 -m benchmarks.{module}", description=description)
        self.add_argument("--vpc", default="build/vpc", help="the compiler")

    def add_only(self, names: str = "the kernels' names") -> None:
        self.add_argument(
            "only", nargs="?", type=pattern, default="", help=f"a pattern for {names}"
        )

    def add_flags(self) -> None:
        example = "its options, as in --flags='--cpu=avx2 -O1'"
        self.add_argument("--flags", type=shlex.split, default=[], help=example)

    def add_runs(self, default: int = 5) -> None:
        self.add_argument("--runs", type=count, default=default, help="of each; the least counts")


def programs_in(folder: Path, only: re.Pattern[str]) -> list[Path]:
    chosen = [path for path in sorted(folder.glob("*.pas")) if only.search(path.stem)]
    if not chosen:
        sys.exit(f"nothing in {folder.name}/ matches '{only.pattern}'")
    return chosen


def input_with_rounds(kernel: Path, choose: Callable[[int], int]) -> str:
    """A kernel's input is its sizes and then a number of rounds, which `choose` replaces."""
    *sizes, rounds = kernel.with_suffix(".in").read_text().split()
    return " ".join([*sizes, f"{choose(int(rounds))}\n"])


def run(command: Command, stdin: str = "") -> subprocess.CompletedProcess[str]:
    """A failure ends the benchmark."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(
            words, input=stdin, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        sys.exit(f"cannot run {words[0]}: {error.strerror}; try 'make deps all'")
    if result.returncode != 0:
        sys.exit(f"{shlex.join(words)} failed:\n{result.stdout}{result.stderr}")
    return result


def pipeline_steps(vpc: Sequence[str]) -> list[tuple[str, str]]:
    """The pass and the parameters, in their parentheses, of each step that `vpc` would run."""
    pipeline = json.loads(run([*vpc, "passes", "--format=json"]).stdout)["default"]
    return re.findall(r"([\w-]+)(\([^)]*\))?", pipeline)


def reported_loops(vpc: Sequence[str], program: Path) -> list[dict[str, Any]]:
    """The loops of the JSON report. `vpc` is the compiler and its options."""
    compiler, *flags = vpc
    report = run([compiler, "report", "--format=json", *flags, program]).stdout
    return list(json.loads(report)["loops"])


def least_times(timers: Mapping[Key, Callable[[], float]], runs: int) -> dict[Key, float]:
    """The least result of each timer. They take turns, so that they share the machine's noise."""
    rounds = [{key: timer() for key, timer in timers.items()} for _ in range(runs)]
    return {key: min(times[key] for times in rounds) for key in timers}


def timed_run(command: Command, stdin: str = "") -> tuple[float, str]:
    """The seconds by the clock, and the output."""
    start = time.perf_counter()
    output = run(command, stdin).stdout
    return time.perf_counter() - start, output


def children_seconds() -> float:
    """The processor time of all commands so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def print_markdown_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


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

"""Times each kernel on one thread and on several, in turns with a hand-threaded loop in C."""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.bench import KERNELS, time_run

REFERENCE = Path(__file__).with_name("reference.c")


def build(command: list[str]) -> None:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{result.stderr}")


def time_reference(executable: Path) -> float:
    start = time.perf_counter()
    subprocess.run([executable], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def on_threads(count: int, run: Callable[[], float]) -> float:
    os.environ["OMP_NUM_THREADS"] = str(count)
    return run()


def least_times(runs: list[Callable[[], float]], threads: int, rounds: int) -> list[float]:
    """Of each run on one thread and then on all. They take turns, to share the machine's noise."""
    times = [[on_threads(n, run) for run in runs for n in (1, threads)] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 -m benchmarks.threads.speedup", description=__doc__
    )
    parser.add_argument("only", nargs="?", default="", help="a pattern for the kernels' names")
    parser.add_argument("--vpc", default="build/vpc", help="the compiler")
    parser.add_argument("--flags", default="", help="its options, as in --flags=--fp=fast")
    parser.add_argument("--threads", type=int, default=2, help="to compare with one")
    parser.add_argument("--runs", type=int, default=5, help="of each executable; the least counts")
    arguments = parser.parse_args()
    if arguments.runs < 1 or arguments.threads < 1:
        parser.error("--runs and --threads must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    kernels = [k for k in sorted(KERNELS.glob("*.pas")) if re.search(arguments.only, k.stem)]
    if not kernels:
        sys.exit(f"no kernel matches '{arguments.only}'")

    with tempfile.TemporaryDirectory() as folder:
        reference, executable = Path(folder, "reference"), Path(folder, "kernel")
        build(["gcc", "-O3", "-march=native", "-fopenmp", str(REFERENCE), "-o", str(reference)])
        print(f"{'':20}{'ms on threads':>18}{'gain':>16}")
        print(f"{'kernel':20}{1:9}{arguments.threads:9}{'kernel':>8}{'C loop':>8}{'share':>8}")
        for kernel in kernels:
            flags = shlex.split(arguments.flags)
            build([arguments.vpc, *flags, "-o", str(executable), str(kernel)])
            alone, together, c_alone, c_together = least_times(
                [partial(time_run, executable, kernel), partial(time_reference, reference)],
                arguments.threads,
                arguments.runs,
            )
            gain, c_gain = alone / together, c_alone / c_together
            print(
                f"{kernel.stem:20}{1000 * alone:9.1f}{1000 * together:9.1f}"
                f"{gain:8.2f}{c_gain:8.2f}{gain / c_gain:8.0%}",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Times each kernel on one thread and on several, in turns with a hand-threaded loop in C."""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.common import KERNELS, Parser, count, programs_in, run, time_run

REFERENCE = Path(__file__).with_name("reference.c")


def time_reference(executable: Path) -> float:
    start = time.perf_counter()
    subprocess.run([executable], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def on_threads(threads: int, timer: Callable[[], float]) -> float:
    os.environ["OMP_NUM_THREADS"] = str(threads)
    return timer()


def least_times(timers: list[Callable[[], float]], threads: int, rounds: int) -> list[float]:
    """Of each run on one thread and then on all. They take turns, to share the machine's noise."""
    times = [
        [on_threads(n, timer) for timer in timers for n in (1, threads)] for _ in range(rounds)
    ]
    return [min(column) for column in zip(*times)]


def parse_arguments() -> argparse.Namespace:
    parser = Parser("threads.speedup", __doc__)
    parser.add_only()
    parser.add_flags()
    parser.add_runs()
    parser.add_argument("--threads", type=count, default=2, help="to compare with one")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    kernels = programs_in(KERNELS, arguments.only)

    with tempfile.TemporaryDirectory() as folder:
        reference, executable = Path(folder, "reference"), Path(folder, "kernel")
        run(["gcc", "-O3", "-march=native", "-fopenmp", str(REFERENCE), "-o", str(reference)])
        print(f"{'':20}{'ms on threads':>18}{'gain':>16}")
        print(f"{'kernel':20}{1:9}{arguments.threads:9}{'kernel':>8}{'C loop':>8}{'share':>8}")
        for kernel in kernels:
            run([arguments.vpc, *arguments.flags, "-o", str(executable), str(kernel)])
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

"""Times each kernel on one thread and on several, in turns with a hand-threaded loop in C."""

import argparse
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.common import (
    KERNELS,
    Parser,
    count,
    least_times,
    programs_in,
    run,
    time_run,
    timed_run,
)

REFERENCE = Path(__file__).with_name("reference.c")


def on_threads(threads: int, timer: Callable[[], float]) -> float:
    os.environ["OMP_NUM_THREADS"] = str(threads)
    return timer()


def measure(kernel: Path, executable: Path, reference: Path, threads: int, runs: int) -> str:
    """A row of the table. The last figure is the kernel's gain as a share of the C loop's."""
    programs: dict[str, Callable[[], float]] = {
        "vpc": partial(time_run, executable, kernel),
        "C": lambda: timed_run([reference])[0],
    }
    timers = {
        (name, n): partial(on_threads, n, timer)
        for name, timer in programs.items()
        for n in (1, threads)
    }
    least = least_times(timers, runs)
    gain, c_gain = (least[name, 1] / least[name, threads] for name in programs)
    times = "".join(f"{1000 * least['vpc', n]:9.1f}" for n in (1, threads))
    return f"{kernel.stem:20}{times}{gain:8.2f}{c_gain:8.2f}{gain / c_gain:8.0%}"


def parse_arguments() -> argparse.Namespace:
    parser = Parser("threads", __doc__)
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
        run(["gcc", "-O3", "-march=native", "-fopenmp", REFERENCE, "-o", reference])
        print(f"{'':20}{'ms on threads':>18}{'gain':>16}")
        print(f"{'kernel':20}{1:9}{arguments.threads:9}{'kernel':>8}{'C loop':>8}{'share':>8}")
        for kernel in kernels:
            run([arguments.vpc, *arguments.flags, "-o", executable, kernel])
            row = measure(kernel, executable, reference, arguments.threads, arguments.runs)
            print(row, flush=True)


if __name__ == "__main__":
    main()

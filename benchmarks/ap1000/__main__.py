"""Times two cells against one, and vpc's Jacobi against one written by hand for MPI.

It needs two idle cores. Each time is that of a whole run by the clock, the start of MPI included.
The exit status is 1 if two cells gain too little, or vpc's Jacobi loses too much."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import KERNELS, Command, Parser, least_times, run, timed_run

BY_HAND = Path(__file__).with_name("jacobi.c")
SCALED_INPUTS = {"nest-nbody": "1500 2500", "nest-matmul": "380 1500"}
JACOBI_INPUTS = ("330 60000", "300 60000")  # the declared size, and the kernel's own
LEAST_SPEED_UP, MOST_LOSS = 1.7, 1.15
MPIRUN = "mpirun --allow-run-as-root --mca plm isolated --mca pml ob1 --mca btl self,vader -n 2"


def time_programs(commands: list[Command], stdin: str, runs: int) -> list[float]:
    """The least time of each. They must all print the same."""
    outputs = set()

    def seconds_of(command: Command) -> float:
        seconds, output = timed_run(command, stdin)
        outputs.add(output)
        return seconds

    least = least_times({n: partial(seconds_of, c) for n, c in enumerate(commands)}, runs)
    if len(outputs) > 1:
        sys.exit(f"the outputs differ: {outputs}")
    return list(least.values())


def build(vpc: str, folder: Path, kernel: str, cells: int) -> Command:
    program = folder / f"{kernel}-{cells}"
    run([vpc, "--target=ap1000", f"--cells={cells}", "-o", program, KERNELS / f"{kernel}.pas"])
    return [program]


def build_by_hand(folder: Path) -> Command:
    program = folder / "by-hand"
    run(["mpicc", "-O3", "-march=native", "-ffp-contract=off", "-o", program, BY_HAND, "-lm"])
    return [*MPIRUN.split(), program]


def measure(vpc: str, folder: Path, runs: int) -> bool:
    """Returns whether every figure is within its limit."""
    holds = True
    for kernel, stdin in SCALED_INPUTS.items():
        one, two = time_programs([build(vpc, folder, kernel, n) for n in (1, 2)], stdin, runs)
        print(f"{kernel} ({stdin}): 1 cell {one:.2f} s, 2 cells {two:.2f} s, {one / two:.2f} times")
        holds &= one / two >= LEAST_SPEED_UP
    programs = [build(vpc, folder, "nest-jacobi", 2), build_by_hand(folder)]
    for stdin in JACOBI_INPUTS:
        own, hand = time_programs(programs, stdin, runs)
        times = f"vpc {own:.2f} s, by hand {hand:.2f} s"
        print(f"nest-jacobi ({stdin}): {times}, {own / hand:.2f} of that")
        holds &= own / hand <= MOST_LOSS
    return holds


def main() -> int:
    parser = Parser("ap1000", __doc__)
    parser.add_runs(3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if measure(arguments.vpc, Path(folder), arguments.runs) else 1


if __name__ == "__main__":
    sys.exit(main())

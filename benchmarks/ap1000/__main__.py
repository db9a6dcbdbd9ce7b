"""Times two cells against one, and vpc's Jacobi against one written by hand for MPI. Needs two idle
cores. Each time is the least wall time of a whole run, the start of MPI included."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
KERNELS = HERE.parent / "kernels"
SCALED = {"nest-nbody": "1500 2500", "nest-matmul": "380 1500"}
JACOBI_INPUTS = ("330 60000", "300 60000")  # the declared size, and the kernel's own
LEAST_SPEED_UP, MOST_LOSS = 1.7, 1.15
MPIRUN = "mpirun --allow-run-as-root --mca plm isolated --mca pml ob1 --mca btl self,vader -n 2"

Command = Sequence[str | Path]


def least_times(commands: Sequence[Command], stdin: str, runs: int) -> list[float]:
    """The commands take turns, and must all print the same."""
    best, outputs = [float("inf")] * len(commands), set()
    for _ in range(runs):
        for position, command in enumerate(commands):
            start = time.perf_counter()
            done = subprocess.run(
                command, input=stdin, stdout=subprocess.PIPE, text=True, check=True
            )
            best[position] = min(best[position], time.perf_counter() - start)
            outputs.add(done.stdout)
    if len(outputs) > 1:
        sys.exit(f"the outputs differ: {outputs}")
    return best


def build(vpc: Path, folder: Path, kernel: str, cells: int) -> Command:
    program = folder / f"{kernel}-{cells}"
    flags = ["--target=ap1000", f"--cells={cells}"]
    subprocess.run([vpc, *flags, "-o", program, KERNELS / f"{kernel}.pas"], check=True)
    return [program]


def build_by_hand(folder: Path) -> Command:
    flags = ["-O3", "-march=native", "-ffp-contract=off"]
    subprocess.run(["mpicc", *flags, "-o", folder / "hand", HERE / "jacobi.c", "-lm"], check=True)
    return [*MPIRUN.split(), folder / "hand"]


def measure(vpc: Path, folder: Path, runs: int) -> bool:
    holds = True
    for kernel, stdin in SCALED.items():
        one, two = least_times([build(vpc, folder, kernel, n) for n in (1, 2)], stdin, runs)
        print(f"{kernel} ({stdin}): 1 cell {one:.2f} s, 2 cells {two:.2f} s, {one / two:.2f} times")
        holds &= one / two >= LEAST_SPEED_UP
    programs = [build(vpc, folder, "nest-jacobi", 2), build_by_hand(folder)]
    for stdin in JACOBI_INPUTS:
        own, hand = least_times(programs, stdin, runs)
        print(
            f"nest-jacobi ({stdin}): vpc {own:.2f} s, by hand {hand:.2f} s, {own / hand:.2f} of that"
        )
        holds &= own / hand <= MOST_LOSS
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks.ap1000", description=__doc__)
    parser.add_argument("--vpc", type=Path, default=Path("build/vpc"))
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if measure(arguments.vpc.resolve(), Path(folder), arguments.runs) else 1


if __name__ == "__main__":
    sys.exit(main())

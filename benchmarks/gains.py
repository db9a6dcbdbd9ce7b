"""Tabulates what each restructuring pass gains alone on the kernels, and what all gain together.

The baseline is the default pipeline without these passes. Everything runs on one thread."""

import argparse
import os
import statistics
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import (
    KERNELS,
    Parser,
    least_times,
    pipeline_steps,
    print_markdown_row,
    programs_in,
    reported_loops,
    run,
    time_run,
)

PASSES = ("reroll", "distribute", "interchange", "tile", "fuse", "unroll-jam", "unroll")
NONE, ALL = "none", "all"


def pipelines(vpc: list[str]) -> dict[str, str]:
    """Each pass keeps its place in the default pipeline."""
    steps = pipeline_steps(vpc)
    chosen = {NONE: (), **{name: (name,) for name in PASSES}, ALL: PASSES}
    return {
        column: ",".join(name + rest for name, rest in steps if name in kept or name not in PASSES)
        for column, kept in chosen.items()
    }


def measure(kernel: Path, vpc: list[str], lists: dict[str, str], runs: int) -> dict[str, float]:
    """The speed-up of each column whose passes change the kernel."""
    with tempfile.TemporaryDirectory() as folder:
        timers = {}
        for column, passes in lists.items():
            command = [*vpc, f"--passes={passes}"]
            applied = {name for loop in reported_loops(command, kernel) for name in loop["passes"]}
            if column == NONE or not applied.isdisjoint(PASSES):
                run([*command, kernel, "-o", Path(folder, column)])
                timers[column] = partial(time_run, Path(folder, column), kernel)
        if len(timers) == 1:
            return {}
        least = least_times(timers, runs)
    return {column: least[NONE] / seconds for column, seconds in least.items()}


def parse_arguments() -> argparse.Namespace:
    parser = Parser("gains", __doc__)
    parser.add_only()
    parser.add_flags()
    parser.add_runs()
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    kernels = programs_in(KERNELS, arguments.only)
    os.environ["OMP_NUM_THREADS"] = "1"
    vpc = [arguments.vpc, *arguments.flags]
    lists, columns = pipelines(vpc), [*PASSES, ALL]

    print_markdown_row(["Kernel", *(f"`{name}`" for name in PASSES), ALL])
    print_markdown_row(["---", *["---:"] * len(columns)])
    rows = []
    for kernel in kernels:
        rows.append(row := measure(kernel, vpc, lists, arguments.runs))
        if row:
            print_markdown_row(
                [kernel.stem, *(f"{row[c]:.2f}" if c in row else "" for c in columns)]
            )
    means = [statistics.geometric_mean(row.get(c, 1) for row in rows) for c in columns]
    print_markdown_row([f"geometric mean of all {len(rows)}", *(f"{mean:.2f}" for mean in means)])


if __name__ == "__main__":
    main()

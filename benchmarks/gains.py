"""Tabulates what each restructuring pass gains alone on the kernels, and what all gain together.

The baseline is the default pipeline without these passes. Everything runs on one thread."""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.bench import KERNELS, time_run

PASSES = ("reroll", "distribute", "interchange", "tile", "fuse", "unroll-jam", "unroll")
NONE, ALL = "none", "all"


def output_of(command: list[str]) -> str:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        sys.exit(f"{command[0]} is missing; run 'make'")
    if result.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{result.stderr}")
    return result.stdout


def pipelines(vpc: list[str]) -> dict[str, str]:
    """Each pass keeps its place in the default pipeline."""
    default = json.loads(output_of([vpc[0], "passes", "--format=json", *vpc[1:]]))["default"]
    steps = re.findall(r"([\w-]+)(\([^)]*\))?", default)
    chosen = {NONE: (), **{name: (name,) for name in PASSES}, ALL: PASSES}
    return {
        column: ",".join(name + rest for name, rest in steps if name in kept or name not in PASSES)
        for column, kept in chosen.items()
    }


def measure(kernel: Path, vpc: list[str], lists: dict[str, str], runs: int) -> dict[str, float]:
    """The speed-up of each column whose passes change the kernel."""
    with tempfile.TemporaryDirectory() as folder:
        executables = {}
        for column, passes in lists.items():
            command = [*vpc, f"--passes={passes}", str(kernel)]
            report = json.loads(output_of([vpc[0], "report", "--format=json", *command[1:]]))
            if column == NONE or any(set(loop["passes"]) & {*PASSES} for loop in report["loops"]):
                executables[column] = Path(folder) / column
                output_of([*command, "-o", str(executables[column])])
        if len(executables) == 1:
            return {}
        rounds = [{c: time_run(e, kernel) for c, e in executables.items()} for _ in range(runs)]
    least = {column: min(times[column] for times in rounds) for column in executables}
    return {column: least[NONE] / seconds for column, seconds in least.items()}


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks.gains", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the kernels' names")
    parser.add_argument("--vpc", default="build/vpc", help="the compiler")
    parser.add_argument("--flags", default="", help="its options, as in --flags='--fp=fast'")
    parser.add_argument("--runs", type=int, default=5, help="of each executable; the least counts")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    kernels = [k for k in sorted(KERNELS.glob("*.pas")) if re.search(arguments.only, k.stem)]
    if not kernels:
        sys.exit(f"no kernel matches '{arguments.only}'")
    os.environ["OMP_NUM_THREADS"] = "1"
    vpc = [arguments.vpc, *shlex.split(arguments.flags)]
    lists, columns = pipelines(vpc), [*PASSES, ALL]

    print_row(["Kernel", *(f"`{name}`" for name in PASSES), ALL])
    print_row(["---", *["---:"] * len(columns)])
    rows = []
    for kernel in kernels:
        rows.append(row := measure(kernel, vpc, lists, arguments.runs))
        if row:
            print_row([kernel.stem, *(f"{row[c]:.2f}" if c in row else "" for c in columns)])
    means = [statistics.geometric_mean(row.get(c, 1) for row in rows) for c in columns]
    print_row([f"geometric mean of all {len(rows)}", *(f"{mean:.2f}" for mean in means)])


if __name__ == "__main__":
    main()

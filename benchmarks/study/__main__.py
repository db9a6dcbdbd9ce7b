"""Measures how much the order of the passes matters across the kernels, on the S-3800 and the host.

Both get the same random orders of the default pipeline. The S-3800, whose counts have no noise, also
gets a search for a better order, which the host then times. It resumes if it is run again."""

import argparse
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import (
    KERNELS,
    Parser,
    count,
    input_with_rounds,
    print_markdown_row,
    programs_in,
)

# The host runs this share of each kernel's rounds.
SHARE_OF_ROUNDS = 0.1

# A cost up to this multiple of the default pipeline's counts as near it.
NEAR = 1.05


@dataclass(frozen=True)
class Results:
    """Costs as multiples of the default pipeline's, by list and then by kernel."""

    costs: dict[str, dict[str, float]]
    methods: dict[str, str]
    spread: float

    def lists_by(self, method: str) -> list[str]:
        return sorted(passes for passes, origin in self.methods.items() if origin == method)

    def mean(self, passes: str) -> float:
        return statistics.geometric_mean(self.costs[passes].values())


def read_results(folder: Path) -> Results:
    """A list that ran out of time on a kernel has an infinite cost there."""
    records = [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]
    usual = {r["program"]: r["cost"] for r in records if r["method"] == "pipeline"}
    costs: dict[str, dict[str, float]] = {}
    for record in records:
        cost = (record["cost"] or math.inf) / usual[record["program"]]
        costs.setdefault(record["passes"], {})[record["program"]] = cost
    spreads = [(r["greatest"] - r["least"]) / r["cost"] for r in records if r["cost"]]
    return Results(costs, {r["passes"]: r["method"] for r in records}, statistics.median(spreads))


def copy_kernels(only: re.Pattern[str], folder: Path) -> list[str]:
    kernels = programs_in(KERNELS, only)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for kernel in kernels:
        shutil.copy(kernel, folder)
        shutil.copy(kernel.with_suffix(".small.in"), folder)
        shorter = input_with_rounds(kernel, lambda rounds: math.ceil(SHARE_OF_ROUNDS * rounds))
        (folder / f"{kernel.stem}.in").write_text(shorter)
    return [kernel.stem for kernel in kernels]


def explore(vpc: str, folder: Path, target: str, *flags: str) -> Results:
    command = [vpc, "explore", f"--target={target}", *flags]
    command += ["-o", str(folder / target), str(folder / "kernels")]
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    try:
        status = subprocess.run(command, stdout=subprocess.DEVNULL, env=environment).returncode
    except FileNotFoundError:
        sys.exit(f"{vpc} is missing; run 'make'")
    if status != 0:
        sys.exit(status)
    return read_results(folder / target)


def print_table(kernels: Sequence[str], samples: Sequence[tuple[Results, list[str]]]) -> None:
    columns = ["best", "median", "worst"]
    print_markdown_row(
        ["Kernel", *(f"{place}: {c}" for place in ("S-3800", "Host") for c in columns)]
    )
    print_markdown_row(["---", *["---:"] * 2 * len(columns)])
    rows = []
    for kernel in kernels:
        costs = [[results.costs[order][kernel] for order in orders] for results, orders in samples]
        rows.append([figure for c in costs for figure in (min(c), statistics.median(c), max(c))])
        print_markdown_row([kernel, *(f"{figure:.2f}" for figure in rows[-1])])
    print_markdown_row(
        ["geometric mean", *(f"{statistics.geometric_mean(c):.2f}" for c in zip(*rows))]
    )


def describe(place: str, results: Results, orders: list[str], found: str) -> None:
    costs = [cost for order in orders for cost in results.costs[order].values()]
    near = sum(cost <= NEAR for cost in costs) / len(costs)
    best, plain = min(map(results.mean, orders)), results.mean("")
    least, greatest = min(results.costs[found].values()), max(results.costs[found].values())
    print(f"\n{place}: {near:.0%} of the {len(costs)} random trials cost at most {NEAR}.")
    print(
        f"  The best of the {len(orders)} orders has a mean of {best:.2f}; no passes, {plain:.2f}."
    )
    print(f"  The list below has {results.mean(found):.3f}, from {least:.2f} to {greatest:.2f}.")
    print(f"  The median spread of one executable's runs is {results.spread:.1%}.")


def parse_arguments() -> argparse.Namespace:
    parser = Parser("study", __doc__)
    parser.add_only()
    parser.add_argument("--work", type=Path, default=Path("build/study"), help="for the results")
    parser.add_argument("--orders", type=count, default=24, help="random ones, on the S-3800")
    parser.add_argument("--timed", type=count, default=8, help="how many of those the host gets")
    parser.add_argument("--search", type=count, default=64, help="lists that the search may try")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    vpc, work = arguments.vpc, arguments.work
    kernels = copy_kernels(arguments.only, work / "kernels")
    budget = [f"--random={arguments.orders}", f"--search={arguments.search}"]
    counted = explore(vpc, work, "s3800", "--input=%.small.in", *budget)
    orders = counted.lists_by("random")
    found = min(counted.costs, key=lambda p: (counted.mean(p), counted.methods[p] != "pipeline"))

    # The orders are sorted by their text, so every nth is a fairer sample than the first few.
    timed_orders = orders[:: math.ceil(len(orders) / arguments.timed)]
    (work / "lists").write_text("".join(f"{passes}\n" for passes in [*timed_orders, found]))
    timed = explore(vpc, work, "host", f"--lists={work / 'lists'}", "--repeats=3")

    print_table(kernels, [(counted, orders), (timed, timed_orders)])
    describe("S-3800", counted, orders, found)
    describe("Host", timed, timed_orders, found)
    print(f"\nThe best list on the S-3800 ({counted.methods[found]}):\n--passes='{found}'")
    print(f"\nThe summaries and the plots are in {work}/s3800 and {work}/host.")


if __name__ == "__main__":
    main()

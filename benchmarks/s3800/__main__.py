"""Measures programs on the simulated S-3800, and the simulator itself."""

import argparse
import statistics
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.common import Parser
from benchmarks.s3800.runs import ROUNDS, Rounds, Vpc

PRODUCT = Path(__file__).resolve().parent / "product.pas"
EXPERIMENT_FAMILIES = ("collapse", "while", "recursion")
CLOCKS_A_MICROSECOND = 500


def print_row(title: str, cells: Iterable[object]) -> None:
    print(f"{title:24}{''.join(f'{cell:>14}' for cell in cells)}", flush=True)


def family_of(kernel: str) -> str:
    return kernel.partition("-")[0]


def compare(vpc: Vpc, kernel: str, settings: list[str]) -> list[Rounds]:
    results = [vpc.rounds(kernel, setting) for setting in settings]
    if len({result.output for result in results}) != 1:
        sys.exit(f"{kernel} does not print the same under {' and '.join(settings)}")
    return results


def show_gains(vpc: Vpc, kernels: list[str], baselines: dict[str, str]) -> None:
    """The cycles of -O2 and of each baseline, how many times faster -O2 is, and geometric means."""
    print_row("cycles", [*baselines, "-O2", *(f"/ {name}" for name in baselines), "-O2 Mflop/s"])
    gains: dict[str, list[list[float]]] = {}
    for kernel in kernels:
        *others, ours = results = compare(vpc, kernel, [*baselines.values(), "-O2"])
        ratios = [other.cycles / ours.cycles for other in others]
        gains.setdefault(family_of(kernel), []).append(ratios)
        mflops = ours.flops / ours.cycles * CLOCKS_A_MICROSECOND
        cycles = [f"{result.cycles:.0f}" for result in results]
        print_row(kernel, [*cycles, *(f"{ratio:.2f}" for ratio in ratios), f"{mflops:.0f}"])

    gains["all"] = [ratios for family in gains.values() for ratios in family]
    for family, rows in gains.items():
        means = [f"{statistics.geometric_mean(column):.2f}" for column in zip(*rows)]
        print_row(f"mean of {family}", [*[""] * (len(baselines) + 1), *means])


def show_kernels(vpc: Vpc, kernels: list[str]) -> None:
    show_gains(vpc, kernels, {"-O1": "-O1"})


def show_experiment(vpc: Vpc, kernels: list[str]) -> None:
    show_gains(vpc, kernels, {"scalar": "-O1", "innermost": vpc.innermost_only()})


def show_cpus(vpc: Vpc, kernels: list[str]) -> None:
    print_row("cycles", ["1 CPU", "4 CPUs", "speed-up"])
    for kernel in kernels:
        one, four = (result.cycles for result in compare(vpc, kernel, ["--cpus=1", "--cpus=4"]))
        print_row(kernel, [f"{one:.0f}", f"{four:.0f}", f"{one / four:.2f}"])


def show_speed(vpc: Vpc, kernels: list[str]) -> None:
    print_row("scalar code", ["instructions", "seconds", "millions/s"])
    instructions = seconds = 0.0
    for kernel in kernels:
        run = vpc.run_kernel(kernel, ROUNDS[kernel][1], "-O1")
        count = run.counts["scalar-operations"]
        instructions, seconds = instructions + count, seconds + run.seconds
        print_row(
            kernel, [f"{count:.0f}", f"{run.seconds:.2f}", f"{count / run.seconds / 1e6:.0f}"]
        )
    print_row(
        "all", [f"{instructions:.0f}", f"{seconds:.2f}", f"{instructions / seconds / 1e6:.0f}"]
    )


def show_product(vpc: Vpc, is_small: bool) -> None:
    """The rate counts the 2 n^3 operations of the product, and the time of the whole program."""
    size = ".small" if is_small else ""
    stdin, expected = (PRODUCT.with_suffix(size + suffix).read_text() for suffix in (".in", ".out"))
    print_row(f"order {int(stdin)}", ["cycles", "Gflop/s", "speed-up"])
    cycles = []
    for cpus in (1, 2, 4):
        run = vpc.run(PRODUCT, stdin, f"--cpus={cpus}")
        if run.output != expected:
            sys.exit(f"the product is wrong with --cpus={cpus}")
        cycles.append(run.counts["cycles"])
        rate = 2 * int(stdin) ** 3 / cycles[-1] * CLOCKS_A_MICROSECOND / 1000
        cells = [f"{cycles[-1]:.0f}", f"{rate:.2f}", f"{cycles[0] / cycles[-1]:.2f}"]
        print_row(f"--cpus={cpus}", cells)


TABLES: dict[str, Callable[[Vpc, list[str]], None]] = {
    "kernels": show_kernels,
    "experiment": show_experiment,
    "cpus": show_cpus,
    "speed": show_speed,
}


def parse_arguments() -> argparse.Namespace:
    parser = Parser("s3800", __doc__)
    parser.add_argument(
        "table",
        choices=[*TABLES, "product"],
        help="-O2 against -O1; the paper's methods against scalar code and innermost loops; "
        "four CPUs against one; the simulator's own speed; the rate of a matrix product",
    )
    parser.add_only()
    parser.add_flags()
    parser.add_argument("--small", action="store_true", help="a product that only shows it works")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    vpc = Vpc(arguments.vpc, arguments.flags)
    if arguments.table == "product":
        show_product(vpc, arguments.small)
        return

    kernels = [kernel for kernel in ROUNDS if arguments.only.search(kernel)]
    if arguments.table == "experiment":
        kernels = [kernel for kernel in kernels if family_of(kernel) in EXPERIMENT_FAMILIES]
    if not kernels:
        sys.exit(f"no kernel of this table matches '{arguments.only.pattern}'")
    TABLES[arguments.table](vpc, kernels)


if __name__ == "__main__":
    main()

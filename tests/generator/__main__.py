"""Generates Pascal programs, and checks that each gives one result under many settings."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tests.generator.campaign import Outcome, save_reproducer, try_seed
from tests.generator.program import generate
from tests.generator.trials import METHODS
from tests.runner.compiler import Compiler


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 -m tests.generator",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--seed", type=int, default=1, help="of the first program")
    add("--count", type=int, default=100, help="of programs")
    add(
        "--host-every",
        type=int,
        default=1,
        metavar="N",
        help="build each Nth for the host; 0: none",
    )
    add("--vm-every", type=int, default=1, metavar="N", help="the same for passes on the vm")
    add("--s3800-every", type=int, default=1, metavar="N", help="the same for the S-3800")
    add("--ap1000-every", type=int, default=0, metavar="N", help="the same for the AP-1000, on MPI")
    add("--shrink", type=float, default=120, metavar="SECONDS", help="for each failure")
    add("--keep", type=Path, default=Path("build/generated"), help="the folder for failures")
    add("--print", action="store_true", help="print the first program, and run nothing")
    add("--build", type=Path, default=Path("build"), help="the folder that holds vpc")
    add("--jobs", type=int, default=2, help="programs to try at once")
    return parser.parse_args()


def try_and_report(vpc: Compiler, arguments: argparse.Namespace, seed: int) -> Outcome:
    periods = {"host": arguments.host_every, "s3800": arguments.s3800_every}
    periods |= {"vm": arguments.vm_every, "ap1000": arguments.ap1000_every}
    outcome = try_seed(vpc, seed, [name for name, n in periods.items() if n > 0 and seed % n == 0])
    if outcome.problem:
        source = save_reproducer(vpc, outcome, arguments.keep, arguments.shrink)
        print(f"{outcome}\n    kept as {source}\n", end="", flush=True)
    return outcome


def print_coverage(vpc: Compiler, outcomes: list[Outcome]) -> None:
    fired = Counter(dict.fromkeys([*(step["name"] for step in vpc.passes), *METHODS], 0))
    fired.update(name for outcome in outcomes for name in outcome.fired)
    for name, count in fired.items():
        print(f"{name:15} fired in {count} of {len(outcomes)} programs")
    recursive = sum(outcome.recurses for outcome in outcomes)
    print(f"breadth-first made blocks in {fired['blocks of calls']} of {recursive} that recurse")
    print(f"{sum(outcome.stopped for outcome in outcomes)} programs stop at a run-time error")


def main() -> int:
    arguments = parse_arguments()
    if arguments.print:
        program = generate(arguments.seed)
        print(f"{program.source}{{ input: {program.stdin.strip()} }}")
        return 0
    vpc = Compiler(arguments.build / "vpc")
    if not vpc.path.exists():
        sys.exit(f"{vpc.path} is not built; run 'make'")

    seeds = range(arguments.seed, arguments.seed + arguments.count)
    if arguments.host_every > 0:
        print("CPU levels:", *vpc.cpu_levels)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        outcomes = list(pool.map(partial(try_and_report, vpc, arguments), seeds))
    print_coverage(vpc, outcomes)
    failed = sum(outcome.problem is not None for outcome in outcomes)
    print(f"{len(outcomes) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

"""Shows which loops of the coverage suite vpc, GCC and Clang vectorize, or how fast each runs."""

import argparse
import json
import re
import shlex
import shutil
import statistics
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.coverage.suite import PEERS, Compiler, Peer, Vpc, categories, loop_names, run
from benchmarks.coverage.timing import time_program


def print_row(title: str, cells: Iterable[object], note: str = "") -> None:
    print(f"{title:32}{''.join(f'{cell:>8}' for cell in cells)}  {note}".rstrip(), flush=True)


def show_coverage(programs: list[Path], ours: Sequence[Vpc], peers: Sequence[Peer]) -> None:
    compilers: list[Compiler] = [*ours, *peers]
    print_row("loop", [compiler.name for compiler in compilers], "why vpc does not")
    rows = []
    for program in programs:
        columns = [compiler.verdicts(program) for compiler in compilers]
        for name, *verdicts in zip(loop_names(program), *columns, strict=True):
            rows.append([verdict.vector for verdict in verdicts])
            print_row(name, ["yes" if vector else "-" for vector in rows[-1]], verdicts[0].reason)
    print_row(f"total of {len(rows)}", [sum(column) for column in zip(*rows)])
    if peers:
        pairs = [(row[0], any(row[len(ours) :])) for row in rows]
        either = " or ".join(peer.name for peer in peers)
        print_row(either, [sum(theirs for _, theirs in pairs)])
        print_row(f"{either}, but not vpc", [pairs.count((False, True))])
        print_row("vpc alone", [pairs.count((True, False))])


def show_times(programs: list[Path], compilers: Sequence[Compiler], runs: int) -> None:
    print_row("nanoseconds a repeat", [compiler.name for compiler in compilers])
    rows = []
    for program in programs:
        for name, times in zip(loop_names(program), time_program(program, compilers, runs)):
            rows.append(times)
            print_row(name, [round(seconds * 1e9) for seconds in times])
    means = [statistics.geometric_mean(column) for column in zip(*rows)]
    print_row("geometric mean, vpc as 1", [f"{mean / means[0]:.2f}" for mean in means])


def without_vectorize(vpc: Vpc) -> Vpc:
    program, *flags = vpc.command
    pipeline = json.loads(run([program, "passes", "--format=json", *flags]).stdout)["default"]
    passes = ",".join(step for step in pipeline.split(",") if step != "vectorize")
    return Vpc("scalar", [*vpc.command, f"--passes={passes}"])


def installed_peers() -> list[Peer]:
    peers = [peer for peer in PEERS if shutil.which(peer.command[0])]
    for peer in PEERS:
        if peer not in peers:
            print(f"{peer.command[0]} is missing, and is skipped; 'make deps' installs it")
    return peers


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks.coverage", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the categories' names")
    parser.add_argument("--vpc", default="build/vpc", help="the compiler")
    parser.add_argument("--flags", default="", help="its options, as in --flags='--check=none'")
    parser.add_argument("--time", action="store_true", help="time the loops")
    parser.add_argument("--runs", type=int, default=3, help="of each loop; the least counts")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if not shutil.which(arguments.vpc):
        parser.error(f"{arguments.vpc} is not built; run 'make'")
    try:
        arguments.only = re.compile(arguments.only)
    except re.error as error:
        parser.error(f"'{arguments.only}' is not a pattern: {error}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    programs = [program for program in categories() if arguments.only.search(program.stem)]
    if not programs:
        sys.exit(f"no category matches '{arguments.only.pattern}'")
    vpc = Vpc("vpc", [arguments.vpc, *shlex.split(arguments.flags)])
    forced = Vpc("forced", [*vpc.command, "--ignore-cost"])
    peers = installed_peers()
    if arguments.time:
        show_times(programs, [vpc, forced, without_vectorize(vpc), *peers], arguments.runs)
    else:
        show_coverage(programs, [vpc, forced], peers)


if __name__ == "__main__":
    main()

"""Shows which loops of the coverage suite vpc, GCC and Clang vectorize, or how fast each runs."""

import argparse
import shutil
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.common import Parser, pipeline_steps, programs_in
from benchmarks.coverage.suite import FOLDER, PEERS, Compiler, Peer, Vpc, loop_names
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
    steps = pipeline_steps(vpc.command)
    passes = ",".join(name + parameters for name, parameters in steps if name != "vectorize")
    return Vpc("scalar", [*vpc.command, f"--passes={passes}"])


def installed_peers() -> list[Peer]:
    peers = [peer for peer in PEERS if shutil.which(peer.command[0])]
    for peer in PEERS:
        if peer not in peers:
            print(f"{peer.command[0]} is missing, and is skipped; 'make deps' installs it")
    return peers


def parse_arguments() -> argparse.Namespace:
    parser = Parser("coverage", __doc__)
    parser.add_only("the categories' names")
    parser.add_flags()
    parser.add_runs(3)
    parser.add_argument("--time", action="store_true", help="time the loops")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    programs = programs_in(FOLDER, arguments.only)
    vpc = Vpc("vpc", [arguments.vpc, *arguments.flags])
    forced = Vpc("forced", [*vpc.command, "--ignore-cost"])
    peers = installed_peers()
    if arguments.time:
        show_times(programs, [vpc, forced, without_vectorize(vpc), *peers], arguments.runs)
    else:
        show_coverage(programs, [vpc, forced], peers)


if __name__ == "__main__":
    main()

"""Times the kernels and the programs under vpc and Free Pascal, and their C twins under GCC, Clang
and Polly. docs/benchmarks.md describes the method."""

import argparse
import os
import re
import sys
import time
from pathlib import Path

from benchmarks.bench import chart, table
from benchmarks.bench.compare import FEWEST_RUNS, print_comparison
from benchmarks.bench.measure import Race
from benchmarks.bench.results import Results, load
from benchmarks.common import KERNELS, PROGRAMS, Parser

REGRESSION, INTERRUPTED = 5, 130


def parse_arguments() -> argparse.Namespace:
    parser = Parser("bench", __doc__)
    parser.add_only("the names, or 'kernels' or 'programs'")
    parser.add_flags()
    parser.add_runs(FEWEST_RUNS)
    add = parser.add_argument
    add("--small", action="store_true", help="use the tests' inputs, to try the set-up")
    add("--save", type=Path, metavar="FILE", help="by default, a new file in bench/ beside vpc")
    add("--chart", type=Path, metavar="FILE", help="draw the results as SVG")
    saved = parser.add_mutually_exclusive_group().add_argument
    saved("--show", type=Path, metavar="FILE", help="time nothing, but take saved results")
    saved("--compare", type=Path, nargs=2, metavar=("OLD", "NEW"), help="two saved results")
    return parser.parse_args()


def choose_programs(only: re.Pattern[str]) -> list[Path]:
    everything = [path for folder in (KERNELS, PROGRAMS) for path in sorted(folder.glob("*.pas"))]
    chosen = [p for p in everything if only.pattern == p.parent.name or only.search(p.stem)]
    if not chosen:
        sys.exit(f"no kernel or program matches '{only.pattern}'")
    return chosen


def measure(arguments: argparse.Namespace) -> Results:
    """The file is saved after each program, so that an interrupt loses little."""
    programs = choose_programs(arguments.only)
    os.environ["OMP_NUM_THREADS"] = "1"
    vpc = [arguments.vpc, *arguments.flags]
    race = Race(vpc, arguments.runs, ".small" if arguments.small else "", len(programs))
    name = time.strftime("%Y-%m-%d-%H%M%S.json")
    path = arguments.save or Path(arguments.vpc).parent / "bench" / name
    path.parent.mkdir(parents=True, exist_ok=True)

    print(f"The times go to {path}.\n{table.heading(race.results)}", flush=True)
    for program in programs:
        print(table.row(program.stem, race.measure(program)), flush=True)
        race.results.save(path)
    return race.results


def show(path: Path) -> Results:
    results = load(path)
    print(table.heading(results))
    for name, timing in results.programs.items():
        print(table.row(name, timing))
    return results


def main() -> None:
    arguments = parse_arguments()
    if arguments.compare:
        sys.exit(REGRESSION if print_comparison(*map(load, arguments.compare)) else 0)
    results = show(arguments.show) if arguments.show else measure(arguments)
    print(table.footing(results), flush=True)
    if arguments.chart:
        chart.draw(results, arguments.chart)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)

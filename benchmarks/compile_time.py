"""Tabulates the processor seconds that it takes to compile each program.

The yardstick is `gcc -O2 -c` on the C that vpc writes with no passes at all."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.common import PROGRAMS, Command, Parser, children_seconds, print_markdown_row, run

HEADING = ("Program", "Lines", "To C", "To an executable", "Yardstick", "Executable / yardstick")


def least_seconds(command: Command, runs: int) -> float:
    def seconds() -> float:
        before = children_seconds()
        run(command)
        return children_seconds() - before

    return min(seconds() for _ in range(runs))


def measure(program: Path, vpc: list[str], runs: int) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as folder:
        plain, product = Path(folder, "plain.c"), Path(folder, "product")
        run([*vpc, "--passes=", "--emit=c", "-o", plain, program])
        return (
            least_seconds([*vpc, "--emit=c", "-o", product, program], runs),
            least_seconds([*vpc, "-o", product, program], runs),
            least_seconds(["gcc", "-O2", "-w", "-c", "-o", product, plain], runs),
        )


def main() -> None:
    parser = Parser("compile_time", __doc__)
    parser.add_argument("programs", nargs="*", type=Path, help="instead of benchmarks/programs/")
    parser.add_flags()
    parser.add_runs(default=3)
    arguments = parser.parse_args()

    print_markdown_row(HEADING)
    print_markdown_row("---" for _ in HEADING)
    shares = []
    for program in arguments.programs or sorted(PROGRAMS.glob("*.pas")):
        own, whole, yardstick = measure(program, [arguments.vpc, *arguments.flags], arguments.runs)
        lines = len(program.read_bytes().splitlines())
        times = (f"{seconds:.2f}" for seconds in (own, whole, yardstick))
        print_markdown_row([program.stem, str(lines), *times, f"{whole / yardstick:.1f}"])
        shares.append(own / whole)
    median, most = statistics.median(shares), max(shares)
    print(f"\nvpc's own share of a build is {median:.0%} in the median, and {most:.0%} at most.")


if __name__ == "__main__":
    main()

"""Runs vpc's tests. Start it from the project's root, or through `make test`."""

import argparse
import re
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.runner import expected_files, programs, written
from tests.runner.compiler import Compiler
from tests.runner.test import Failure, Test


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.runner", description=__doc__)
    parser.add_argument(
        "only", nargs="*", help="run the tests whose names match one of these patterns"
    )
    parser.add_argument("--skip", metavar="PATTERN", help="leave out the tests whose names match")
    parser.add_argument(
        "--build", type=Path, default=Path("build"), help="the folder that holds vpc"
    )
    parser.add_argument("--jobs", type=int, default=2, help="tests to run at once")
    parser.add_argument("--wide", action="store_true", help="run programs under more settings")
    parser.add_argument("--renew", action="store_true", help="rewrite expected files that differ")
    parser.add_argument("--times", type=Path, metavar="FILE", help="save each test's seconds")
    parser.add_argument("--list", action="store_true", help="print the names and run nothing")
    return parser.parse_args()


def collect(arguments: argparse.Namespace) -> list[Test]:
    vpc = Compiler(arguments.build / "vpc")
    if not vpc.path.exists():
        sys.exit(f"{vpc.path} is not built; run 'make'")
    tests = [
        *written.collect_check_programs(arguments.build),
        *written.collect_functions(vpc, arguments.wide),
        *expected_files.collect(vpc, arguments.renew),
        *programs.collect(vpc, arguments.wide),
    ]
    tests = [test for test in tests if re.search("|".join(arguments.only), test.name)]
    return [test for test in tests if not (arguments.skip and re.search(arguments.skip, test.name))]


def attempt(test: Test) -> str | None:
    """Returns what went wrong. A fault in a test fails that test alone."""
    try:
        test.run()
    except Failure as failure:
        return str(failure)
    except Exception:
        return traceback.format_exc()
    return None


def timed_attempt(test: Test) -> tuple[str | None, float]:
    start = time.monotonic()
    return attempt(test), time.monotonic() - start


def main() -> int:
    arguments = parse_arguments()
    tests = collect(arguments)
    if arguments.list:
        print("\n".join(test.name for test in tests))
        return 0

    failed, times = 0, []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = zip(tests, pool.map(timed_attempt, tests))
        for done, (test, (problem, seconds)) in enumerate(outcomes, 1):
            times.append(f"{seconds:.2f} {test.name}\n")
            if problem is not None:
                failed += 1
                print(f"FAILED {test.name}", *problem.splitlines(), sep="\n    ", flush=True)
            if sys.stdout.isatty():
                print(f"{done} of {len(tests)}", end="\r", flush=True)
    if arguments.times:
        arguments.times.write_text("".join(times))
    print(f"{len(tests) - failed} passed, {failed} failed")
    return 1 if failed or not tests else 0


if __name__ == "__main__":
    sys.exit(main())

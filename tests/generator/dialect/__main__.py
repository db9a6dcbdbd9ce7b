"""Compares vpc with Free Pascal on generated programs. docs/testing.md describes it."""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from tests.generator.dialect.comparison import MODES, NO_REFERENCE, compare
from tests.generator.dialect.program import write_program
from tests.runner.compiler import ROOT, Compiler


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests.generator.dialect", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder of vpc")
    parser.add_argument("--seed", type=int, default=1, help="of the first program")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--modes", nargs="+", default=MODES)
    parser.add_argument("--flags", default="--target=vm -O0", help="options for vpc")
    parser.add_argument("--print", action="store_true", help="only show the first program")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    if arguments.print:
        print(write_program(arguments.seed), end="")
        return 0
    vpc = Compiler(arguments.build / "vpc")
    failed: set[int] = set()
    skipped: set[int] = set()
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "generated.pas")
        for seed in range(arguments.seed, arguments.seed + arguments.count):
            source.write_text(write_program(seed))
            for mode in arguments.modes:
                difference = compare(vpc, source, mode, shlex.split(arguments.flags))
                if difference:
                    print(f"seed {seed}, mode {mode}: {difference}", flush=True)
                    (skipped if difference == NO_REFERENCE else failed).add(seed)
    agreed = arguments.count - len(failed | skipped)
    print(f"{agreed} agree, {len(failed)} differ, {len(skipped - failed)} have no reference")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

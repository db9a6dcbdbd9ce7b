"""What the generators that aim at one pass share: the comparison, and the command."""

import argparse
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from tests.generator.trials import REFERENCE, mismatch
from tests.runner.compiler import Compiler, Flags

PREPARED = "promote,simplify,inline,promote,simplify,alias,range,subscript"

Finding = tuple[str | None, str]  # what went wrong, if anything, and the remarks


def compare_runs(
    vpc: Compiler, source: Path, stdin: str, settings: Iterable[Flags], allowed_error: str | None
) -> Finding:
    """Runs the program on the vm under each setting. The reference may fail only with a message
    that holds `allowed_error`."""
    reference = vpc("run", *REFERENCE, source, stdin=f"{stdin}\n".encode())
    if reference.status != 0 and not (allowed_error and allowed_error in reference.err):
        return f"{source}: {reference.err}", ""
    remarks = ""
    for setting in settings:
        flags = ["--target=vm", "--ignore-cost", "--verify-each", "--remarks", *setting]
        result = vpc("run", *flags, source, stdin=f"{stdin}\n".encode())
        remarks += result.err
        if problem := mismatch(reference, result, flags):
            return f"{problem}: echo {stdin} | {result.command}", remarks
    return None, remarks


def main(try_seed: Callable[[Compiler, int, Path], Finding]) -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("first", type=int, help="the seed of the first program")
    parser.add_argument("count", type=int, help="of programs")
    arguments = parser.parse_args()
    vpc, folder = Compiler(Path("build/vpc")), Path(tempfile.mkdtemp())
    seeds = range(arguments.first, arguments.first + arguments.count)
    failures = [problem for seed in seeds if (problem := try_seed(vpc, seed, folder)[0])]
    summary = f"{len(seeds) - len(failures)} passed, {len(failures)} failed, in {folder}"
    print(*failures, summary, sep="\n")
    return 1 if failures else 0

"""Runs one program as Free Pascal builds it and as vpc does."""

import itertools
from pathlib import Path

from tests.runner.compiler import Compiler, Flags, execute

MODES = ("fpc", "objfpc")
NO_REFERENCE = "Free Pascal stops with an internal error"


def compare(vpc: Compiler, source: Path, mode: str, flags: Flags) -> str | None:
    """Returns the first difference. Free Pascal's build is left beside the source."""
    build = execute(["ppcx64", "-v0e", f"-M{mode}", source.name], folder=source.parent)
    if "Internal error" in build.out:
        return NO_REFERENCE
    if build.status != 0:
        errors = (line for line in build.out.split("\n") if "Error" in line)
        return f"Free Pascal refuses it: {next(errors, build.out)}"
    expected = execute([source.with_suffix("")])
    actual = vpc("run", f"--std={mode}", *flags, source)
    if (expected.status, actual.status) != (0, 0):
        return f"status {actual.status}, and {expected.status} in Free Pascal\n{actual.err[-600:]}"
    pairs = itertools.zip_longest(actual.out.split("\n"), expected.out.split("\n"))
    for number, (got, wanted) in enumerate(pairs, 1):
        if got != wanted:
            return f"line {number} is {got!r}, and {wanted!r} in Free Pascal"
    return None

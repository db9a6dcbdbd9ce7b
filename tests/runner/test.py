"""What a test is, and how it says that it failed."""

import difflib
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.runner.compiler import ROOT, Result

SHOWN_LINES = 40


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Test:
    name: str
    run: Callable[[], None]  # raises Failure


def name_of(path: Path, variant: str = "") -> str:
    name = str(path.relative_to(ROOT))
    return f"{name} [{variant}]" if variant else name


def read_text(path: Path) -> str:
    """Byte for byte, as Result holds its streams."""
    return path.read_bytes().decode("latin-1")


def read_input(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def fail(result: Result, problem: str) -> Failure:
    lines = [problem, f"$ {result.command}", *result.err.splitlines()[:SHOWN_LINES]]
    return Failure("\n".join(lines))


def expect_status(result: Result, status: int) -> None:
    if result.status != status:
        raise fail(result, f"status {result.status}, not {status}")


def expect_text(result: Result, text: str, expected: Path, renew: bool = False) -> None:
    """Compares `text` with a file, or makes it that file's contents."""
    wanted = read_text(expected)
    if text == wanted:
        return
    if renew:
        expected.write_bytes(text.encode("latin-1"))
        return
    lines = difflib.unified_diff(
        wanted.split("\n"), text.split("\n"), name_of(expected), "actual", lineterm=""
    )
    raise Failure("\n".join([f"$ {result.command}", *itertools.islice(lines, SHOWN_LINES)]))

"""Small programs for the tests of the command line."""

from pathlib import Path

HELLO = "program hello; begin writeln('hello') end.\n"
BROKEN = "program broken; begin writeln(nothing) end.\n"
TARGETS = ("--target=host", "--target=vm")


def save(folder: Path, name: str, text: str) -> Path:
    (folder / name).write_text(text)
    return folder / name


def names_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.iterdir())

"""The commands in the README and on the pages about reports run, and print what the pages show."""

import os
import re
from pathlib import Path

from tests.runner.compiler import ROOT, Compiler, execute

SESSION = re.compile(r"```console\n(.*?)```", re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", re.MULTILINE)


def pattern_for(shown: str) -> str:
    """A line of three dots stands for any lines, and three dots within a line for any words."""
    return "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in shown.splitlines()
    )


def check_page(vpc: Compiler, folder: Path, name: str) -> None:
    (folder / "examples").symlink_to(ROOT / "examples")
    (folder / "build").symlink_to(vpc.path.parent)
    path = {"PATH": f"{vpc.path.parent}:{os.environ['PATH']}"}
    sessions = SESSION.findall((ROOT / name).read_text())
    commands = [pair for session in sessions for pair in COMMAND.findall(session)]
    assert commands
    for command, shown in commands:
        result = execute(["sh", "-c", command], folder=folder, environment=path)
        assert (result.status, result.err) == (0, ""), result
        assert re.fullmatch(pattern_for(shown), result.out), f"{command}\n{result.out}"


def test_the_readme(vpc, folder):
    check_page(vpc, folder, "README.md")


def test_the_reference(vpc, folder):
    check_page(vpc, folder, "docs/report.md")


def test_the_tutorial(vpc, folder):
    check_page(vpc, folder, "docs/tutorial-report.md")
    assert "V501" not in (folder / "columns.html").read_text()

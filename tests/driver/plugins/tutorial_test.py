"""Follows docs/tutorial-pass.md: saves its files, and runs its commands."""

import os
import re

from tests.runner.compiler import ROOT, execute

BLOCK = re.compile(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def apply_diff(path, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert path.read_text().count(old) == 1
    path.write_text(path.read_text().replace(old, new))


def pattern_for(shown):
    """'...' stands for any text. Ratios move with the code generator, but must stay above 1."""
    parts = [re.escape(part) for part in re.split(r"\.\.\.\n?", shown)]
    return re.sub(r"1\\\.\d\d", r"(?!1\\.0)[1-9]\\.\\d\\d", ".*".join(parts))


def test_every_command_prints_what_the_page_shows(vpc, folder):
    environment = {"PATH": f"{vpc.path.parent}:{os.environ['PATH']}"}
    commands = 0
    for name, kind, text in BLOCK.findall((ROOT / "docs/tutorial-pass.md").read_text()):
        if kind == "diff":
            apply_diff(folder / name, text)
        elif name:
            (folder / name).write_text(text)
        for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, shown = session.partition("\n")
            result = execute(
                ["sh", "-c", f"{command} 2>&1"], folder=folder, environment=environment
            )
            assert re.fullmatch(pattern_for(shown), result.out, re.DOTALL), result
            commands += 1
    assert commands == 7 and result.status == 0

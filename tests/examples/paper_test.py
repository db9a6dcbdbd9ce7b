"""The commands in the guide to the paper's figures print what the guide shows."""

import re
import shlex

from tests.runner.compiler import ROOT

PAPER = ROOT / "examples/paper"


def test_each_figure_has_a_command_that_prints_the_lines_shown(vpc, folder):
    guide = (PAPER / "README.md").read_text()
    sources = []
    for command, shown in re.findall(r"^```\n\$ vpc (.*?)\n(.*?)^```", guide, re.M | re.S):
        words = shlex.split(command)
        result = vpc(*words, folder=PAPER)
        assert result.status == 0, result.err
        printed = iter(result.out.splitlines())
        for line in shown.splitlines():
            assert line in printed, f"{command} lacks '{line}':\n{result.out}"
        sources.append(words[-1])
    assert set(sources) == {source.name for source in PAPER.glob("*.pas")}

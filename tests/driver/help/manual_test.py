"""The manual page has all that the help and the list of passes have."""

import re

from tests.runner.compiler import ROOT, execute


def shown(vpc):
    page = vpc("--manual").out.encode("latin-1")
    result = execute(["groff", "-man", "-Tascii", "-ww", "-P-cbou", "-rLL=500n"], stdin=page)
    assert (result.status, result.err) == (0, ""), result
    return " ".join(result.out.split())


def test_it_has_every_command_option_name_and_pass(vpc, folder):
    page, help_text = shown(vpc), vpc("--help").out
    entries = re.findall(r"^  ((?:vpc|-).*)|^(?:Targets|Machines): (.*)", help_text, re.MULTILINE)
    entries = [" ".join("".join(entry).split()) for entry in entries]
    entries += [f"{step['name']} {step['summary']}" for step in vpc.passes]
    assert len(entries) > 70 and [entry for entry in entries if entry not in page] == []
    assert "make or renew the baseline (bench)" in page and "block=256: the iterations" in page
    assert vpc("--version").out.strip() in page


def test_it_has_the_variables_and_statuses_of_the_usage(vpc, folder):
    page, usage = vpc("--manual").out, (ROOT / "docs/usage.md").read_text()
    terms = re.findall(r"^\| `?([A-Z_]+|\d)`? \|", usage, re.MULTILINE)
    assert "VPC_CC" in terms and [term for term in terms if f".B {term}\n" not in page] == []

"""The table of compile times."""

import sys

from tests.runner.compiler import ROOT, execute


def test_a_given_program_gets_its_row(vpc, folder):
    source = folder / "tiny.pas"
    source.write_text("program tiny(output);\nbegin\nwriteln(1)\nend.\n")
    command = ["-m", "benchmarks.compile_time", f"--vpc={vpc.path}", "--runs=1", source]
    result = execute([sys.executable, *command], folder=ROOT)
    assert result.status == 0, result
    heading, _, row = (line.split("|")[1:-1] for line in result.out.splitlines()[:3])
    assert len(row) == len(heading) and row[:2] == [" tiny ", " 4 "], result

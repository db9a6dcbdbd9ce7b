"""The study of pass orders runs from end to end."""

import sys

from tests.runner.compiler import ROOT, execute


def test_wide_a_small_study_gives_its_table_and_plots(vpc, folder):
    sizes = ["--orders=2", "--timed=1", "--search=1"]
    command = ["-m", "benchmarks.study", f"--vpc={vpc.path}", f"--work={folder}", *sizes]
    result = execute([sys.executable, *command, "loop-wave"], folder=ROOT)
    assert result.status == 0, result
    row = next(line for line in result.out.splitlines() if "loop-wave" in line)
    figures = [float(cell) for cell in row.split("|")[2:-1]]
    assert len(figures) == 6 and 0 < figures[0] <= figures[1] <= figures[2]
    assert (folder / "host/spread.svg").exists() and (folder / "s3800/enabling.svg").exists()

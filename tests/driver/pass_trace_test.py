"""What the options for experiments show while the passes run."""

import re

from tests.driver.samples import save
from tests.runner.compiler import ROOT

TWO_ROUTINES = """program two(output);
var total: integer;
procedure Constant; begin writeln(1) end;
procedure Add; var i: integer; begin for i := 1 to 9 do total := total + i end;
begin total := 0; Constant; Add; writeln(total) end.
"""


def trace(vpc, folder, *flags):
    source = save(folder, "two.pas", TWO_ROUTINES)
    return vpc("--emit=ir", "--no-locations", "--passes=promote,alias,inline", *flags, source)


def unnumbered(ir):
    return re.sub(r"%[\w.]+", "%", ir).splitlines()


def test_the_diffs_lead_from_the_first_ir_to_the_last(vpc, folder):
    result = trace(vpc, folder, "--print-changed")
    lines = unnumbered(result.err)
    assert [line for line in lines if line[0] == ";"] == ["; after promote", "; after inline"]
    text = unnumbered(trace(vpc, folder, "--passes=").out)
    text += [line[1:] for line in lines if line[0] == "+"]
    for removed in (line[1:] for line in lines if line[0] == "-"):
        text.remove(removed)
    assert sorted(text) == sorted(unnumbered(result.out))


def test_diffs_that_cannot_be_made_stop_the_build_with_the_cause(vpc, folder):
    words = "--emit=ir", "--print-changed", save(folder, "two.pas", TWO_ROUTINES)
    for variable, remedy in (("PATH", "diffutils"), ("TMPDIR", "set TMPDIR")):
        result = vpc(*words, environment={variable: str(folder / "missing")})
        assert (result.status, result.err.count(remedy)) == (2, 1), result


def test_dumps_keep_to_one_routine(vpc, folder):
    shown = trace(vpc, folder, "--print-after=promote", "--print-routine=add").err
    assert "@Add" in shown and "@Constant" not in shown
    shown = trace(vpc, folder, "--print-after=all", "--print-routine=constant").err
    assert shown == "; after inline\n; the routine is gone\n"


def test_a_routine_to_print_must_exist(vpc, folder):
    result = trace(vpc, folder, "--print-changed", "--print-routine=sub")
    assert result.status == 2 and "has no routine 'sub'" in result.err, result
    assert "needs --print-after" in trace(vpc, folder, "--print-routine=add").err


def test_each_pass_has_a_time_a_flag_and_a_hash(vpc, folder):
    _, *rows, total = map(str.split, trace(vpc, folder, "--time-passes").err.splitlines())
    assert [row[::2][:2] for row in rows] == [
        ["promote", "yes"],
        ["alias", "no"],
        ["inline", "yes"],
    ]
    assert rows[0][4] == rows[1][4] != rows[2][4]
    assert abs(sum(float(row[1]) for row in rows) - float(total[1])) < 0.03


def test_every_pass_runs_alone_on_saved_ir(vpc, folder):
    source, saved, before = ROOT / "examples/heat.pas", folder / "heat.vir", "promote,simplify"
    assert vpc("--emit=ir", f"--passes={before}", source, "-o", saved).status == 0
    for name in (step["name"] for step in vpc.passes):
        alone = vpc("--emit=ir", f"--passes={name}", saved)
        assert alone.out == vpc("--emit=ir", f"--passes={before},{name}", source).out != "", alone

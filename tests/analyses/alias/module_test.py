"""What naming `alias` adds to a list of passes that inlines nothing."""

from tests.driver.report_test import loops_of
from tests.runner.compiler import ROOT

WITH_ALIAS = "promote,simplify,alias,range,subscript,hoist-checks,simplify,vectorize"

# The routines whose loops need to know their callers, and those whose operands do meet.
PROGRAMS = [
    ("figure2-var-parameters", ["apart"], ["direct", "inner", "rows"]),
    ("figure4-lists", ["different"], []),
    ("var-global-element", ["scale"], ["fromglobal", "shift"]),
]


def static_routines(vpc, program, passes):
    source = ROOT / f"tests/programs/depend/{program}.pas"
    loops = loops_of(vpc, "--ignore-cost", "--machine=avx2", f"--passes={passes}", source)
    return {loop["routine"] for loop in loops if loop["vector"] and not loop["runtime_test"]}


def test_alias_spares_the_run_time_test_where_nothing_meets(vpc, folder):
    for program, apart, meeting in PROGRAMS:
        precise = static_routines(vpc, program, WITH_ALIAS)
        baseline = static_routines(vpc, program, WITH_ALIAS.replace("alias,", ""))
        assert precise - baseline >= set(apart), program
        assert not precise & set(meeting), program

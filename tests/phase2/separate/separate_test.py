"""Generated programs keep their results under `separate`, whether or not their data overlap."""

from tests.generator.pointer_shapes import try_seed


def test_generated_programs_keep_their_results(vpc, folder):
    remarks = ""
    for seed in range(1, 4):
        problem, more = try_seed(vpc, seed, folder)
        assert problem is None, problem
        remarks += more
    assert "separate: a run-time test finds" in remarks

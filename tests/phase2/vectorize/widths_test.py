"""Generated loops on integers of every width keep their results, whether or not they end early."""

from tests.generator.width_shapes import try_seed


def test_generated_programs_keep_their_results(vpc, folder):
    remarks = ""
    for seed in range(1, 9):
        problem, more = try_seed(vpc, seed, folder)
        assert problem is None, problem
        remarks += more
    assert "vectorized up to the iteration that leaves it" in remarks

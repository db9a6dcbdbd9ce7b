"""Generated nests and recursions in Free Pascal's dialect keep their results."""

from tests.generator.mixed_shapes import try_seed
from tests.generator.trials import METHODS


def test_generated_programs_keep_their_results(vpc, folder):
    remarks = ""
    for seed in range(40, 46):
        problem, more = try_seed(vpc, seed, folder)
        assert problem is None, problem
        remarks += more
    for method in ("blocks of calls", "tile", "unroll-jam", "threads"):
        assert METHODS[method] in remarks, method

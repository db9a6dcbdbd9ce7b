"""A quick run of the generator on fixed seeds, and tests of the generator itself."""

import re

from tests.generator.campaign import try_seed
from tests.generator.program import generate
from tests.generator.shrink import shrink
from tests.generator.trials import METHODS, REFERENCE, Bench, trials, what_fired
from tests.runner.compiler import ROOT, TIME_LIMIT, execute


def expect_agreement(vpc, seeds, targets):
    outcomes = [try_seed(vpc, seed, ["vm", *targets]) for seed in seeds]
    problems = [str(outcome) for outcome in outcomes if outcome.problem]
    assert not problems, "\n".join(problems)
    assert sum("vectorize" in outcome.fired for outcome in outcomes) >= len(outcomes) / 2


def test_programs_agree_on_the_other_targets(vpc, folder):
    expect_agreement(vpc, range(1, 5), targets=["host", "s3800"])


def test_programs_agree_on_the_vm(vpc, folder):
    expect_agreement(vpc, range(13, 73), targets=[])


def has_default_order(vpc, flags):
    def names(passes):
        return re.sub(r"\(.*?\)", "", passes)

    return names(f"--passes={vpc.default_passes}") in map(names, flags)


def test_wide_every_method_fires_in_some_program(vpc, folder):
    bench, missing = Bench(vpc, folder, TIME_LIMIT), set(METHODS)
    for seed in range(100, 400):
        program = generate(seed)
        for flags in trials(vpc, seed, succeeds=True, targets=["vm"]):
            if "--machine=ap1000" in flags or has_default_order(vpc, flags):
                missing -= what_fired(program, bench.run(program, flags))
        if not missing:
            break
    assert not missing, missing


def test_a_seed_always_gives_the_same_program(vpc, folder):
    command = ["python3", "-m", "tests.generator", "--print", "--seed=7"]
    for hashing in ("1", "2"):
        printed = execute(command, folder=ROOT, environment={"PYTHONHASHSEED": hashing}).out
        assert printed.startswith(generate(7).source)


def test_shrinking_keeps_a_program_valid_and_failing(vpc, folder):
    bench = Bench(vpc, folder, TIME_LIMIT)

    def fails(program, flags):
        has_fault = " downto " in program.source and "simplify" in " ".join(flags)
        return has_fault and bench.run(program, REFERENCE).status == 0

    flags = ["--cpu=avx2", "--passes=inline(size=3),simplify,promote"]
    programs = (generate(seed) for seed in range(1, 100))
    large = next(p for p in programs if fails(p, flags) and p.source.count("\n") > 200)
    small, fewer = shrink(large, flags, fails)
    assert fewer == ["--target=vm", "--passes=simplify"]
    assert fails(small, fewer) and small.source.count("\n") < 40, small.source

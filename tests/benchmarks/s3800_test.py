"""The command that measures the simulated S-3800."""

import sys

from benchmarks.s3800.runs import KERNELS, ROUNDS
from tests.runner.compiler import ROOT, execute


def table(vpc, *words):
    command = [sys.executable, "-m", "benchmarks.s3800", "--vpc", vpc.path, *words]
    result = execute(command, folder=ROOT)
    assert result.status == 0, result.err
    return {line[:24].strip(): line[24:].split() for line in result.out.splitlines()}


def test_every_kernel_is_measured(vpc, folder):
    assert sorted(ROUNDS) == sorted(kernel.stem for kernel in KERNELS.glob("*.pas"))


def test_the_experiment_divides_each_baseline_by_the_whole_pipeline(vpc, folder):
    rows = table(vpc, "experiment", "species")
    scalar, innermost, ours, *gains, _ = map(float, rows["collapse-species"])
    assert gains == [round(scalar / ours, 2), round(innermost / ours, 2)]
    assert list(map(float, rows["mean of all"])) == gains
    assert gains[0] > 10 and gains[1] > 3, gains


def test_four_cpus_are_compared_with_one(vpc, folder):
    one, four, gain = map(float, table(vpc, "cpus", "wave")["loop-wave"])
    assert gain == round(one / four, 2) > 1


def test_the_product_is_right_on_any_number_of_cpus(vpc, folder):
    assert list(table(vpc, "product", "--small"))[1:] == ["--cpus=1", "--cpus=2", "--cpus=4"]

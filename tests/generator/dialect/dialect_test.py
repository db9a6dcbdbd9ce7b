"""A few fixed seeds. Free Pascal, which `make deps` installs, gives the expected output."""

from tests.generator.dialect.comparison import MODES, compare
from tests.generator.dialect.program import write_program


def expect_agreement(vpc, folder, seeds, *flags):
    source = folder / "generated.pas"
    for seed in seeds:
        source.write_text(write_program(seed))
        mode = MODES[seed % len(MODES)]
        assert compare(vpc, source, mode, flags) is None, f"seed {seed}, mode {mode}"


def test_unoptimized(vpc, folder):
    expect_agreement(vpc, folder, range(1, 9), "--target=vm", "-O0")


def test_optimized(vpc, folder):
    expect_agreement(vpc, folder, [9], "--target=vm")


def test_wide_on_the_host(vpc, folder):
    expect_agreement(vpc, folder, [10], "--target=host")

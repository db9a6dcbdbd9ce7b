"""isl stops at its budget, also while it builds a set."""

from pathlib import Path

PASSES = (
    "unroll-jam(size=608),parallelize(trips=36),subscript,while-split,privatize(size=692),"
    "unroll(factor=3,trips=12,size=391),unroll(factor=2,trips=10),hoist-checks(size=532),"
    "outline,collapse,collapse,fuse(size=41),alias,outline,fuse,distribute"
)


def test_wide_a_system_with_many_unknowns_is_given_up(vpc, folder):
    source = Path(__file__).with_name("tangled.pas")
    flags = ["--target=vm", "--machine=ap1000", "--ignore-cost", f"--passes={PASSES}"]
    result = vpc("--emit=ir", "-o", folder / "tangled.vir", *flags, source)
    assert result.status == 0, result

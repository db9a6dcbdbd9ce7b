"""What `partition` achieves, as the vm counts it, and that generated programs keep their results."""

from tests.driver.samples import save
from tests.generator.cell_shapes import try_seed
from tests.runner.compiler import ROOT

CELLS = ("--target=vm", "--machine=ap1000", "--cpu=avx2")
KERNELS = ROOT / "benchmarks/kernels"
PROGRAMS = ROOT / "tests/programs/cells"
LAYOUTS = PROGRAMS / "layouts.pas"

TURNS = """program turns(input, output);
var {!vpc distribute(block)} a: array [1..1000] of integer; n, i, s: integer;
begin
  for i := 1 to 1000 do a[i] := 0;
  read(n); s := 1;
  for i := 1 to n do a[i] := i;
  for i := 1 to n do s := (s * 5 + a[i]) mod 101;
  writeln(s)
end.
"""

METHODS = (
    "are divided among the cells",
    "are shared out",
    "run their iterations in turn",
    "the one owner runs it",
    "on copies",
    "halo exchange",
    "message: broadcast of '",
    "message: gather of '",
    "gather of the new values",
    "message: reduction",
    "which the loop only adds to",
    "its range is split",
    "in blocks of up to",
)


def counts(vpc, source, stdin, *flags):
    result = vpc("run", *CELLS, "--stats", *flags, source, stdin=stdin)
    assert result.status == 0, result
    return {name: float(n) for name, n in (line.split(": ") for line in result.err.splitlines())}


def expect_agreement(vpc, folder, seeds):
    outcomes = [try_seed(vpc, seed, folder) for seed in seeds]
    assert [problem for problem, _ in outcomes if problem] == []
    return "".join(remarks for _, remarks in outcomes)


def test_generated_programs_agree(vpc, folder):
    remarks = expect_agreement(vpc, folder, range(1, 13))
    assert [method for method in METHODS if method not in remarks] == []


def test_wide_generated_programs_agree(vpc, folder):
    expect_agreement(vpc, folder, range(13, 35))


def test_four_cells_each_store_little_more_than_a_quarter(vpc, folder):
    for name in ("jacobi", "lu", "matmul", "floyd"):
        one, four = (
            counts(vpc, KERNELS / f"nest-{name}.pas", b"4 1", f"--cells={n}") for n in (1, 4)
        )
        assert four["largest-cell-bytes"] <= 0.4 * one["largest-cell-bytes"], (name, one, four)


def test_a_sweep_sends_one_edge_to_each_neighbour(vpc, folder):
    for n in (20, 100):
        one, two = (counts(vpc, KERNELS / "nest-jacobi.pas", b"%d %d" % (n, k)) for k in (1, 2))
        assert two["messages"] - one["messages"] == 2 * 6
        assert two["bytes-sent"] - one["bytes-sent"] == 2 * 6 * 8 * (n - 2)
        assert two["barriers"] == one["barriers"]


def remarks_on(vpc, name):
    source = PROGRAMS / f"{name}.pas"
    return vpc(*CELLS, "--remarks", "--emit=ir", "-o", "/dev/null", source).err


def test_programs_keep_their_results_on_any_number_of_cells(vpc, folder):
    for name, cells in (("growing", 2), ("growing", 7), ("torus", 3), ("lifted", 5), ("sums", 3)):
        source = PROGRAMS / f"{name}.pas"
        stdin = source.with_suffix(".in").read_bytes()
        result = vpc("run", *CELLS, f"--cells={cells}", "--verify-each", source, stdin=stdin)
        assert (result.status, result.out) == (0, source.with_suffix(".out").read_text()), result


def test_blocks_follow_the_part_that_is_used(vpc, folder):
    """Each cell that has a part takes a turn and tells the three others."""
    source = save(folder, "turns.pas", TURNS)
    for n in (8, 100, 1000):
        assert counts(vpc, source, b"%d" % n)["messages"] == 4 * 3, n


def test_a_stencil_on_a_torus_sends_only_rows(vpc, folder):
    for n in (16, 32):
        one, two = (counts(vpc, PROGRAMS / "torus.pas", b"%d %d" % (n, k)) for k in (1, 2))
        assert two["bytes-sent"] - one["bytes-sent"] <= (6 + 4 * 3) * 8 * n


def test_arrays_in_records_and_on_the_heap_are_divided(vpc, folder):
    remarks = remarks_on(vpc, "lifted")
    for name in ("a.grid.e", "b.grid.e", "p^"):
        assert f"array '{name}' is divided" in remarks, remarks
    assert "array 'q^'" not in remarks and "array 'kept.e'" not in remarks, remarks


def test_histograms_and_long_sums_are_shared(vpc, folder):
    remarks = remarks_on(vpc, "sums")
    assert "reduction of 'h', which the loop only adds to" in remarks, remarks
    assert "gather of the terms of 's'" in remarks and "reduction of 'g'" not in remarks, remarks


def test_the_remarks_give_layouts_messages_and_closure(vpc, folder):
    remarks = vpc(*CELLS, "--remarks", "--emit=ir", "-o", "/dev/null", KERNELS / "nest-lu.pas").err
    for line, text in (
        (1, "array 'lu' is divided: rows cyclically over 4 cells"),
        (22, "the loop is closed to a virtual processor"),
        (34, "message: broadcast of 'lu', for lu[k, k] (line 36), lu[k, j] (line 38)"),
        (34, "the loop is open"),
        (37, "the loop is closed to a cell"),
    ):
        assert f"nest-lu.pas:{line}: partition: {text}\n" in remarks, (text, remarks)


def test_directives_win_and_survive_saved_ir(vpc, folder):
    assert vpc("-O0", "--emit=ir", "-o", folder / "plain.vir", LAYOUTS).status == 0
    remarks = vpc(*CELLS, "--remarks", "--emit=ir", "-o", "/dev/null", folder / "plain.vir").err
    for text in (
        "'v' is divided: rows in blocks of 8 over 2 cells, columns in blocks of 8 over 2 cells, by",
        "'w' is divided: columns in blocks of 4 over 4 cells, by",
        "'b' is divided: elements cyclically in blocks of 2 over 4 cells, by",
        "'x' is replicated, by the directive in line 15",
    ):
        assert text in remarks, (text, remarks)


def test_divided_ir_runs_only_on_its_own_cells(vpc, folder):
    saved = folder / "divided.vir"
    assert vpc(*CELLS, "--cells=6", "--emit=ir", "-o", saved, LAYOUTS).status == 0
    result = vpc("run", *CELLS, "--cells=6", saved)
    assert (result.status, result.out) == (0, LAYOUTS.with_suffix(".out").read_text()), result
    for flags in (CELLS, ("--target=host",)):
        result = vpc("run", *flags, saved)
        assert result.status == 2 and "already divided among 6 cells" in result.err, result


def test_the_error_of_the_earliest_nest_is_named(vpc, folder):
    result = vpc("run", *CELLS, "first-error.pas", folder=PROGRAMS)
    assert (result.status, result.out) == (3, "before\n"), result
    assert result.err.startswith("first-error.pas:10: runtime error: "), result


def test_an_error_does_not_wait_for_the_other_cells(vpc, folder):
    result = vpc("run", *CELLS, "long-after-error.pas", folder=PROGRAMS, stdin=b"100000000")
    assert (result.status, result.out) == (3, "start\n"), result


def test_the_vm_catches_messages_that_do_not_match(vpc, folder):
    for code, message in (
        ("service receive(0)", "cell 0 waits for ever"),
        ("service send(4)", "there is no cell 4"),
        ("service broadcast(1)\nservice unpack(@x)", "it is shorter than what is unpacked"),
    ):
        source = save(folder, "bad.vir", f"vir 1\ncells 4\nvar @x: i32\nmain @m() {{\n{code}\n}}\n")
        result = vpc("run", *CELLS, "-O0", source, folder=folder)
        assert result.status == 3 and result.err.endswith(f"invalid message: {message}\n"), result
    source = save(folder, "bad.vir", "vir 1\nmain @m() {\nservice send(0)\n}\n")
    assert "only a module for several cells" in vpc("run", *CELLS, source, folder=folder).err

"""What only the host can get wrong: the C compilers, the CPU levels, the stack and large programs."""

import re

from tests.driver.samples import save
from tests.runner.compiler import ROOT, execute
from tests.runner.test import read_input, read_text

COMPILERS = ("gcc", "clang-19")
IR_PROGRAMS = sorted((ROOT / "tests/ir/programs").glob("*.vir"))
VECTOR_PROGRAMS = [path for path in IR_PROGRAMS if " vector " in read_text(path)]
VECTOR_PROGRAMS += sorted((ROOT / "tests/targets/host").glob("*.vir"))

SCALE = """program scale(input, output);
var a, b: array [1..1000] of real; i, n: integer;
begin
  read(n);
  for i := 1 to n do b[i] := i;
  for i := 1 to n do
    a[i] := 2 * b[i] + a[i];
  writeln(a[n]:6:1)
end.
"""


def with_compiler(name):
    return {"environment": {"VPC_CC": name}}


def expect_results(vpc, programs, compiler, *flags):
    for path in programs:
        stdin = read_input(path.with_suffix(".in"))
        settings = {"folder": path.parent, "stdin": stdin, **with_compiler(compiler)}
        result = vpc("run", "-O0", *flags, path.name, **settings)
        errors = path.with_suffix(".err")
        assert result.err == (read_text(errors) if errors.exists() else ""), result
        assert result.out == read_text(path.with_suffix(".out")), result.command


def test_wide_every_op_under_clang(vpc, folder):
    expect_results(vpc, sorted({*IR_PROGRAMS, *VECTOR_PROGRAMS}), "clang-19")


def test_every_vector_op_at_the_generic_level(vpc, folder):
    expect_results(vpc, VECTOR_PROGRAMS, "gcc", "--cpu=generic")


def test_wide_every_vector_op_with_masked_stores(vpc, folder):
    level = "avx2" if "avx2" in vpc.cpu_levels else "generic"
    expect_results(vpc, VECTOR_PROGRAMS, "gcc", "--machine=avx2", f"--cpu={level}")


def test_wide_every_vector_op_in_512_bits_through_the_twins(vpc, folder):
    expect_results(vpc, VECTOR_PROGRAMS, "gcc", "--machine=avx512-twins")


def test_neighbours_in_a_row_are_shuffled_from_one_load_where_registers_are_lines(vpc, folder):
    source = save(folder, "smooth.pas", SCALE.replace("2 * b[i] + a[i]", "b[i] + b[i + 1]"))
    for machine, slides in (("avx512", True), ("avx2", False)):
        text = vpc("--emit=c", f"--machine={machine}", "-o", "-", source).out
        assert bool(re.search(r"shufflevector\(v\d+, v\d+, 1, 2, 3, 4\b", text)) == slides, machine


def test_wide_neighbours_in_a_row_through_the_twins(vpc, folder):
    path = ROOT / "tests/programs/loops/neighbours.pas"
    result = vpc("run", "--machine=avx512-twins", path, stdin=read_input(path.with_suffix(".in")))
    assert result.out == read_text(path.with_suffix(".out")), result


def test_wide_avx512_runs_or_says_that_it_cannot(vpc, folder):
    for compiler in COMPILERS:
        if "avx512" in vpc.cpu_levels:
            expect_results(vpc, VECTOR_PROGRAMS, compiler, "--cpu=avx512")
            continue
        for path in VECTOR_PROGRAMS:
            result = vpc("run", "-O0", "--cpu=avx512", path, **with_compiler(compiler))
            assert result.status == 2 and "built with --cpu=avx512" in result.err, result


def test_the_vector_code_is_vpcs_own(vpc, folder):
    source = save(folder, "scale.pas", SCALE)
    packed = re.compile(r"\b(v?(add|mul)pd|vfn?m(add|sub)\w+)\b")
    for compiler in COMPILERS:
        words = ["--cpu=avx2", "--emit=asm", "-o", "-", source]
        for passes in ("--passes=", "--passes=promote,simplify,hoist-checks,simplify"):
            result = vpc(passes, *words, **with_compiler(compiler))
            assert result.status == 0 and not packed.search(result.out), result.command
        assert "vaddpd" in vpc(*words, **with_compiler(compiler)).out


def test_wide_lanes_are_refilled_at_every_level(vpc, folder):
    path = ROOT / "tests/targets/host/uneven.pas"
    settings = [f"--cpu={level}" for level in vpc.cpu_levels] + ["--machine=avx512-twins"]
    for setting in settings:
        words = ["--ignore-cost", "--passes=promote,simplify,range,vectorize", setting, path]
        assert vpc("--emit=c", "-o", "-", *words).out.count("int64_t gauge") == 4, setting
        result = vpc("run", *words, stdin=read_input(path.with_suffix(".in")))
        assert result.out == read_text(path.with_suffix(".out")), result


def test_debuggers_see_pascal_lines_and_builds_repeat(vpc, folder):
    save(folder, 'a "b".pas', SCALE)
    for compiler in COMPILERS:
        for name in ("first", "second"):
            result = vpc("-g", "-o", name, 'a "b".pas', folder=folder, **with_compiler(compiler))
            assert result.status == 0, result
        assert (folder / "first").read_bytes() == (folder / "second").read_bytes()
        lines = execute(["objdump", "--dwarf=decodedline", folder / "first"]).out
        assert re.search(r'a "b"\.pas +7 ', lines)


def test_endless_recursion_is_an_error_with_its_line(vpc, folder):
    bodies = [
        "procedure p(n: integer);\nbegin p(n + 1) end;\nbegin p(0) end.",
        "function f(n: integer): integer;\nbegin f := 1 + f(n) end;\nbegin writeln(f(0)) end.",
        "procedure p(procedure q); procedure r; begin\np(r) end; begin q end;"
        " procedure s; begin p(s) end; begin s end.",
        "procedure p(n: integer); var a: array [1..9999] of real;"
        " begin a[n] := 1; p(n); write(a[1]) end;\nbegin p(1) end.",
    ]
    for compiler in COMPILERS:
        for body, line in zip(bodies, (3, 3, 3, 2)):
            save(folder, "a.pas", f"program a(output);\n{body}")
            result = vpc("run", "a.pas", folder=folder, **with_compiler(compiler))
            assert result.status == 3, result
            assert result.err == f"a.pas:{line}: runtime error: stack exhausted\n", result


def test_variables_beyond_two_gibibytes(vpc, folder):
    text = """program a(input, output);
type huge = array [1..300000000] of real;
var x, y: huge; n: integer;
procedure p; var z: huge;
  procedure q; begin z[n] := x[n] + y[n] end;
begin z[1] := 1; q; writeln(z[n] + z[1]:3:1) end;
begin read(n); x[n] := 2; y[n] := 4; p end.
"""
    source = save(folder, "a.pas", text)
    for compiler in COMPILERS:
        result = vpc("run", "-O0", source, stdin=b"300000000", **with_compiler(compiler))
        assert (result.status, result.out) == (0, "7.0\n"), result


def test_a_wild_pointer_keeps_the_output(vpc, folder):
    text = """program a(output);
type big = record n: integer; a: array [1..9000000] of real end;
var p, q: ^big;
begin new(p); q := p; writeln('before'); dispose(p); writeln(q^.a[5000000]) end.
"""
    result = vpc("run", "-O0", save(folder, "a.pas", text))
    assert (result.status, result.out) == (3, "before\n") and "invalid access" in result.err


def test_deep_and_long_routines(vpc, folder):
    arms = "".join(f"if n = {i} then s := {i * i} else " for i in range(1000))
    loops = "".join(f"for i{i} := n to n do case n of 999: " for i in range(150))
    indices = "".join(f"i{i}, " for i in range(150))
    text = f"""program a(input, output); var {indices} n, s: integer;
begin read(n); {arms} s := 0; {loops} s := s{" + n" * 4000} {"end " * 150}; writeln(s:1) end.
"""
    source = save(folder, "a.pas", text)
    for compiler in COMPILERS:
        result = vpc("run", "-O0", source, stdin=b"999", **with_compiler(compiler))
        assert (result.status, result.out) == (0, f"{999 * 999 + 4000 * 999}\n"), result

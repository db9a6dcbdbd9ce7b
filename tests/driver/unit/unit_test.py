"""--emit=unit: Free Pascal programs call units that vpc has built."""

import shutil
from pathlib import Path

from tests.driver.samples import save
from tests.runner.compiler import REFUSED, ROOT, USAGE, Compiler, Result, execute

HERE = ROOT / "tests/driver/unit"
THREADS = {"OMP_NUM_THREADS": "3"}

CANNOT_CROSS = [
    ("procedure p(x: PDouble);", "", "a pointer"),
    ("procedure p(var f: Text);", "", "a file"),
    ("procedure p(var x);", "", "an untyped parameter"),
    ("procedure p(f: TAction);", "", "a procedural value"),
    ("procedure p(const a: array of const);", "", "an 'array of const'"),
    ("procedure p(a: array of Byte); cdecl;", "", "'cdecl' does not pass"),
    ("procedure p(var x: Double);", "q := @x", "whose address the unit takes"),
    ("procedure p(v: TVector);", "q := @v[0]", "the unit takes addresses"),
    ("procedure p;", "ReadLn", "cannot read the standard input"),
    ("procedure p;", "Inc(Shared)", "'Shared' is a variable of another unit"),
]


def build(folder: Path, program: Path, units: Path, name: str, *flags: str) -> Path:
    (folder / name).mkdir(exist_ok=True)
    words = ["ppcx64", "-O2", f"-Fu{units}", f"-FE{folder / name}", *flags, program]
    result = execute(words, folder=folder)
    assert result.status == 0, result
    return folder / name / program.stem


def emit(vpc: Compiler, folder: Path, *words: str | Path) -> None:
    result = vpc("--emit=unit", "--verify-each", *words, folder=folder)
    assert (result.status, result.err) == (0, ""), result


def run_both(plain: Path, fast: Path, *arguments: str) -> Result:
    expected, result = (execute([p, *arguments], environment=THREADS) for p in (plain, fast))
    assert (result.status, result.out) == (expected.status, expected.out), (
        result,
        expected,
    )
    return result


def small_unit(heading: str, body: str) -> str:
    return f"""unit small; {{$mode objfpc}} interface uses other;
        type TAction = procedure; TVector = array of Double; {heading}
        implementation var q: PDouble; {heading} begin {body} end; end."""


def test_the_example_gives_what_free_pascal_gives(vpc, folder):
    example = ROOT / "examples/unit"
    emit(vpc, folder, example / "source/numerics.pp")
    plain = build(folder, example / "application.lpr", example / "source", "plain")
    fast = build(folder, example / "application.lpr", folder / "vpc-units", "fast")
    result = run_both(plain, fast)
    assert "singular" in result.out
    assert "numerics.pp:49: runtime error: real division by zero" in result.err


def test_two_units_share_data_and_errors_with_their_caller(vpc, folder):
    program = Path(shutil.copy(HERE / "caller.lpr", folder))
    for unit in ("crossing.pp", "failing.pp"):
        emit(vpc, folder, "--ignore-cost", "-o", "with space", HERE / unit)
    plain = build(folder, program, HERE, "plain")
    fast = build(folder, program, folder / "with space", "fast", "-gh")
    result = run_both(plain, fast)
    assert result.status == 0 and "failing.pp:16: runtime error" in result.err, result
    execute([fast], folder=folder, environment={"HEAPTRC": "log=heap.txt"})
    assert "\n0 unfreed memory blocks" in (folder / "heap.txt").read_text()
    assert run_both(plain, fast, "6").status == 42
    assert " fork @" in vpc("--emit=ir", "--ignore-cost", HERE / "failing.pp").out


def test_an_error_that_may_spoil_the_unit_ends_its_use(vpc, folder):
    text = """unit small; interface procedure p(n: LongInt); implementation
        var work: array of LongInt;
        procedure p(n: LongInt); begin SetLength(work, n + 1); work[0] := 1 div n end; end."""
    emit(vpc, folder, "-O0", "-o", "fast", save(folder, "small.pas", text))
    (folder / "small.pas").unlink()
    text = """{$mode objfpc} uses SysUtils, small;
        begin p(1); try p(0) except WriteLn('caught') end; p(1); WriteLn('went on') end."""
    program = folder / save(folder, "main.pas", text)
    result = execute([build(folder, program, folder / "fast", "fast")])
    assert (result.status, result.out) == (
        217,
        "caught\n",
    ) and "spoilt" in result.err, result


def test_what_cannot_cross_is_refused_by_name(vpc, folder):
    save(
        folder,
        "other.pas",
        "unit other; interface var Shared: LongInt; implementation end.",
    )
    for heading, body, message in CANNOT_CROSS:
        source = save(folder, "small.pas", small_unit(heading, body))
        result = vpc("--emit=unit", source, folder=folder)
        assert result.status == REFUSED and message in result.err, result
    assert not (folder / "vpc-units").exists()


def test_wrong_usage_loses_nothing(vpc, folder):
    text = "unit small; interface implementation end."
    save(folder, "small.pas", text)
    for words, message in [
        (["-o", ".", "small.pas"], "which vpc did not write"),
        (["--target=vm", "small.pas"], "use --target=host"),
        ([save(folder, "main.pas", "begin end.")], "is no unit"),
    ]:
        result = vpc("--emit=unit", *words, folder=folder)
        assert result.status == USAGE and message in result.err, result
    assert (folder / "small.pas").read_text() == text


def test_the_ir_of_a_unit_can_be_read_back(vpc, folder):
    text = vpc("--emit=ir", "-O0", HERE / "failing.pp").out
    assert " exported " in text
    assert vpc("--emit=ir", "-O0", save(folder, "a.vir", text), folder=folder).out == text

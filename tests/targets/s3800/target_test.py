"""The S-3800 as a target of the command: its products, its limits and its tools."""

import re

from tests.driver.samples import HELLO, names_in, save
from tests.runner.compiler import execute

S3800 = "--target=s3800"

PRODUCT = """program product(input, output);
var a, b, c: array [1..512, 1..512] of real; i, j, k, n, rows: integer; s: real;
begin
  read(n, rows);
  for i := 1 to n do for j := 1 to n do begin a[i, j] := i + j; b[i, j] := i - j end;
  for i := 1 to rows do
    for j := 1 to n do begin
      s := 0;
      for k := 1 to n do s := s + a[i, k] * b[k, j];
      c[i, j] := s
    end;
  writeln(round(c[rows, n]):1)
end.
"""


def test_the_executable_is_a_31_bit_elf_file_that_run_takes(vpc, folder):
    source = save(folder, "hello.pas", HELLO)
    for name in ("first", "second"):
        assert vpc(S3800, "--cpus=2", "-o", name, source, folder=folder).status == 0
    program = (folder / "first").read_bytes()
    assert program[:6] == b"\x7fELF\x01\x02" and program[18:20] == b"\x00\x16"
    assert program == (folder / "second").read_bytes()
    result = vpc("run", S3800, "--trace", "first", folder=folder)
    assert (result.status, result.out) == (0, "hello\n") and "SVC" in result.err, result
    result = vpc("run", "first", folder=folder)
    assert result.status == 2 and "add --target=s3800" in result.err, result
    assert names_in(folder) == ["first", "hello.pas", "second"]


def test_the_assembly_quotes_the_source_and_builds_by_hand(vpc, folder):
    name = 'a "b"\\\n; .err.pas'
    line = "writeln('\"; .err /* \\0 \xe9\x0c') { */ #NO_APP }"
    save(folder, name, f"program V1(output);\nvar S1: array [1..999] of real;\nbegin\n{line} end.")
    assert vpc(S3800, "-O0", "--emit=asm", "-o", "p.s", name, folder=folder).status == 0
    assert "# line 4: writeln('\"; .err /* \\0" in (folder / "p.s").read_text("ascii")
    for command in ("as -m31 -mesa -march=g5 p.s -o p.o", "ld -m elf_s390 p.o -o p"):
        result = execute(f"s390x-linux-gnu-{command}".split(), folder=folder)
        assert (result.status, result.err) == (0, ""), result
    wanted = vpc("run", "--target=vm", name, folder=folder).out
    assert vpc("run", S3800, "p", folder=folder).out == wanted != ""


def test_a_missing_assembler_names_its_package(vpc, folder):
    result = vpc("run", S3800, save(folder, "a.pas", HELLO), environment={"PATH": str(folder)})
    assert result.status == 2 and "binutils-s390x-linux-gnu" in result.err, result


def test_what_31_bits_cannot_address(vpc, folder):
    heading = "program a(input, output);\ntype huge = array [1..300000000] of real;\n"
    body = "begin read(n); x[n] := 1; write(x[1]) end"
    save(folder, "a.pas", f"{heading}var x: huge; n: integer;\n{body}.")
    result = vpc("run", S3800, "-O0", "a.pas", folder=folder)
    assert result.status == 1 and re.search("error: .* 31 bits.* 'x'", result.err), result

    save(folder, "a.pas", f"{heading}procedure p; var x: huge; n: integer;\n{body}; begin p end.")
    result = vpc("run", S3800, "-O0", "a.pas", folder=folder)
    assert (result.status, result.err) == (3, "a.pas:3: runtime error: stack exhausted\n"), result


def test_endless_recursion_is_an_error_with_its_line(vpc, folder):
    text = """program a(output);
procedure p(n: integer); var a: array [1..2000] of real;
begin a[n] := 1;
  p(n); write(a[1]) end;
begin p(1) end."""
    result = vpc("run", S3800, "-O0", save(folder, "a.pas", text).name, folder=folder)
    assert (result.status, result.err) == (3, "a.pas:4: runtime error: stack exhausted\n"), result


def test_a_matrix_product_nears_the_peak_of_one_cpu_and_of_four(vpc, folder):
    source = save(folder, "product.pas", PRODUCT)
    rates = []
    for cpus in (1, 4):
        result = vpc("run", S3800, f"--cpus={cpus}", "--stats", source, stdin=b"512 64")
        assert result.out == f"{sum((64 + k) * (k - 512) for k in range(1, 513))}\n", result
        rates.append(float(re.search(r"mflops: (.*)", result.err)[1]))
    assert 5000 < rates[0] < 8000 and rates[1] > 3 * rates[0], rates


def test_the_vm_takes_the_machine(vpc, folder):
    source = save(folder, "product.pas", PRODUCT)
    words = ["--emit=ir", "--cpus=4", source]
    result = vpc("--target=vm", "--machine=s3800", *words)
    assert result.status == 0 and result.out == vpc(S3800, *words).out, result

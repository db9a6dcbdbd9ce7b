"""What the tests of the code generator share: IR that prints, and the comparison with the vm."""

from pathlib import Path

from tests.runner.compiler import Compiler

S3800 = "--target=s3800"

PRINTERS = """vir 1
routine @show_i64(%x: i64) {
  service write_integer(2, %x, 21)
}
routine @show_f64(%x: f64) {
  service write_real(2, %x, 25)
}
routine @show_f32(%x: f32) {
  %wide = to_real %x -> f64
  call @show_f64(%wide)
}
routine @show_mask(%x: mask) {
  %wide = zero_extend %x -> i64
  call @show_i64(%wide)
}
""" + "".join(
    f"routine @show_{type}(%x: {type}) {{\n%wide = sign_extend %x -> i64\ncall @show_i64(%wide)\n}}\n"
    for type in ("i8", "i16", "i32")
)


def lines(*parts: str | list[str]) -> str:
    return "".join(f"{part}\n" if isinstance(part, str) else lines(*part) for part in parts)


def expect_as_on_the_vm(vpc: Compiler, folder: Path, text: str, *flags: str) -> str:
    """Runs the module as it is written, and gives its assembly."""
    source = folder / "module.vir"
    source.write_text(PRINTERS + text)
    reference = vpc("run", "-O0", "--target=vm", source)
    assert reference.status == 0 and reference.out, reference
    result = vpc("run", "-O0", S3800, *flags, source)
    assert result.status == 0, result.err
    for got, wanted in zip(result.out.split("\n"), reference.out.split("\n"), strict=True):
        assert got == wanted, f"\n{got}\n{wanted}"
    return vpc("--emit=asm", "-O0", S3800, *flags, source).out

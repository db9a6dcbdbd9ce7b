"""Builds plug-ins, and has a program for them to work on."""

import shutil
from pathlib import Path

from tests.runner.compiler import ROOT, Compiler, execute

# Only the second loop depends on its order.
PREFIX_SUMS = """program sums(output);
var a, b: array [1..40] of integer; i: integer;
begin
  for i := 1 to 40 do begin a[i] := i; b[i] := 1 end;
  for i := 2 to 40 do
    a[i] := a[i - 1] + a[i];
  for i := 1 to 40 do b[i] := a[i] * 2;
  writeln(b[40]:1)
end.
"""


def build_plugin(folder: Path, source: Path, *flags: str) -> str:
    name = f"{source.stem}.so"
    result = execute(["cc", "-shared", "-fPIC", *flags, source, "-o", name], folder=folder)
    assert (result.status, result.err) == (0, ""), result
    return f"--load={name}"


def build_assorted(folder: Path) -> str:
    """Returns the option that loads it, and saves sums.pas."""
    (folder / "sums.pas").write_text(PREFIX_SUMS)
    return build_plugin(folder, ROOT / "tests/driver/plugins/assorted.c", f"-I{ROOT}")


def build_example(vpc: Compiler, folder: Path, name: str) -> str:
    """Outside the source tree, with nothing but the header that vpc prints."""
    (folder / "vpc_meta.h").write_text(vpc("--plugin-header").out)
    source = Path(shutil.copy(ROOT / f"examples/plugins/{name}.c", folder))
    return build_plugin(folder, source, "-std=c99", "-Wall", "-Wextra", "-Wpedantic")

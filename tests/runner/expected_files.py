"""Tests that are a source beside the files that it must give. docs/testing.md has the rules."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.runner.compiler import REFUSED, ROOT, RUNTIME_ERROR, Compiler, Flags
from tests.runner.programs import PROGRAM_FOLDERS
from tests.runner.test import Test, expect_status, expect_text, name_of, read_input, read_text

FLAGS_LINE = re.compile(r"\{ flags:(.*?)\}|; flags:(.*)")
VM_ONLY_OPTIONS = ("--target=vm", "--strip-length", "--stats")
HOST_OPTIONS = ("--target=host", "--cpu=", "--machine")


def has_option(flags: Flags, *prefixes: str) -> bool:
    return any(flag.startswith(prefixes) for flag in flags)


@dataclass(frozen=True)
class Sample:
    vpc: Compiler
    source: Path
    renew: bool

    def beside(self, suffix: str) -> Path:
        return self.source.with_suffix(suffix)

    def flags(self, *default: str) -> Flags:
        line = FLAGS_LINE.match(read_text(self.source))
        return shlex.split(line[1] or line[2] or "") if line else default

    def check_run(self, target: str, renew: bool) -> None:
        result = self.vpc(
            *("run", f"--target={target}", "--verify-each", *self.flags(), self.source.name),
            folder=self.source.parent,
            stdin=read_input(self.beside(".in")),
        )
        errors = self.beside(".err")
        if errors.exists():
            expect_text(result, result.err, errors, renew)
        stops = errors.exists() and "runtime error" in result.err
        expect_status(result, RUNTIME_ERROR if stops else 0)
        expect_text(result, result.out, self.beside(".out"), renew)

    def check_runs(self) -> None:
        """Only the vm renews the files, so the other targets must still agree with it."""
        flags = self.flags()
        if has_option(flags, "--target=s3800"):
            self.check_run("s3800", self.renew)
            return
        if not has_option(flags, "--target=host"):
            self.check_run("vm", self.renew)
        if not has_option(flags, *VM_ONLY_OPTIONS):
            self.check_run("host", self.renew and has_option(flags, "--target=host"))
        if not has_option(flags, *VM_ONLY_OPTIONS, *HOST_OPTIONS):
            self.check_run("s3800", False)

    def check_diagnostics(self) -> None:
        flags = self.flags("--std=iso")
        result = self.vpc(
            *flags, "--emit=ir", "-o", "/dev/null", self.source.name, folder=self.source.parent
        )
        expect_status(result, REFUSED if ": error: " in result.err else 0)
        expect_text(result, result.err, self.beside(".err"), self.renew)

    def check_ir(self) -> None:
        flags = self.flags()
        machine = [] if has_option(flags, "--machine", "--cpu") else ["--machine=avx2"]
        result = self.vpc(
            *("--emit=ir", "--no-locations", "--remarks", "--verify-each", *machine, *flags),
            self.source.name,
            folder=self.source.parent,
        )
        expect_status(result, 0)
        remarks = "".join(f"; {line}\n" for line in result.err.splitlines())
        text = f"{result.out}\n{remarks}" if remarks else result.out
        expect_text(result, text, self.beside(".ir"), self.renew)


def collect(vpc: Compiler, renew: bool) -> Iterator[Test]:
    for source in sorted((ROOT / "tests").rglob("*")):
        if source.suffix not in (".pas", ".vir") or set(source.parents) & set(PROGRAM_FOLDERS):
            continue
        sample = Sample(vpc, source, renew)
        if sample.beside(".out").exists():
            yield Test(name_of(source, "run"), sample.check_runs)
        elif sample.beside(".err").exists():
            yield Test(name_of(source, "diagnostics"), sample.check_diagnostics)
        if sample.beside(".ir").exists():
            yield Test(name_of(source, "ir"), sample.check_ir)

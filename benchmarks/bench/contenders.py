"""The compilers that are measured, and how each builds a program."""

import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import C_FLAGS

VPC, FPC = "vpc", "fpc"
ISO_HEADING = re.compile(r"^program \w+ *\(", re.IGNORECASE | re.MULTILINE)


class BuildFailure(Exception):
    pass


def output_of(command: list[str]) -> str:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError:
        raise BuildFailure(f"{command[0]} is missing") from None
    if result.returncode != 0:
        raise BuildFailure(f"{shlex.join(command)} failed:\n{result.stdout}{result.stderr}".strip())
    return result.stdout


@dataclass(frozen=True)
class Contender:
    name: str
    command: list[str]

    def build(self, program: Path, folder: Path) -> Path:
        executable = folder / self.name
        if self.name == VPC:
            words = ["-o", str(executable), str(program)]
        elif self.name == FPC:
            mode = ["-Miso"] if ISO_HEADING.search(program.read_text()) else []
            words = [*mode, f"-FE{folder}", f"-o{executable}", str(program)]
        else:
            words = [str(program.with_suffix(".c")), "-lm", "-o", str(executable)]
        output_of([*self.command, *words])
        return executable

    def identify(self) -> str:
        """Its version and options. It must build an empty program: a Clang may lack Polly."""
        with tempfile.TemporaryDirectory() as folder:
            empty = Path(folder, "empty.pas")
            empty.write_text("program empty; begin end.\n")
            empty.with_suffix(".c").write_text("int main(void) { return 0; }\n")
            self.build(empty, Path(folder))
        version = output_of([self.command[0], "-iV" if self.name == FPC else "--version"])
        return " ".join([version.partition("\n")[0], *self.command[1:]])


PEERS = (
    Contender(FPC, ["fpc", "-O3"]),
    Contender("gcc", ["gcc", *C_FLAGS]),
    Contender("gcc-unrolled", ["gcc", "-funroll-loops", "-mprefer-vector-width=512", *C_FLAGS]),
    Contender("clang", ["clang-19", *C_FLAGS]),
    Contender("polly", ["clang-19", "-mllvm", "-polly", *C_FLAGS]),
)

# The builds for which the tables and the chart show one figure, the better.
COLUMNS = {
    "vpc": [VPC],
    "Free Pascal": [FPC],
    "GCC": ["gcc", "gcc-unrolled"],
    "Clang": ["clang"],
    "Polly": ["polly"],
}
C_BUILDS = [peer.name for peer in PEERS if peer.name != FPC]

"""The suite's loops, how each compiler builds them, and which of them it says it vectorized."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import C_FLAGS, reported_loops, run

FOLDER = Path(__file__).resolve().parent
HEADING = re.compile(r"(\{|/\*) (Loop \d+:|Main program)")


def categories() -> list[Path]:
    """The Pascal programs. The twin, the input and the checksums stand beside each."""
    return sorted(FOLDER.glob("*.pas"))


def loop_names(program: Path) -> list[str]:
    """The routines that the main program's case statement calls."""
    routines = re.findall(r"^ +\d+: (\w+);?$", program.read_text(), re.MULTILINE)
    return [f"{program.stem}/{routine}" for routine in routines]


def loop_lines(source: Path) -> list[range]:
    """A loop under test owns the lines from its heading to the next: all set-up comes earlier."""
    lines = source.read_text().splitlines()
    starts = [number for number, line in enumerate(lines, 1) if HEADING.match(line)]
    return [range(start, end) for start, end in zip(starts, starts[1:])]


@dataclass(frozen=True)
class Verdict:
    vector: bool
    reason: str = ""


@dataclass(frozen=True)
class Vpc:
    name: str
    command: Sequence[str]

    def build(self, program: Path, executable: Path) -> None:
        run([*self.command, "-o", executable, program])

    def verdicts(self, program: Path) -> list[Verdict]:
        """A nest counts if any of its loops does. If none does, the innermost gives the reason."""
        loops = reported_loops(self.command, program)
        verdicts = []
        for lines in loop_lines(program):
            nest = [loop for loop in loops if loop["line"] in lines]
            innermost = max(nest, key=lambda loop: int(loop["line"]))
            vector = any(loop["vector"] for loop in nest)
            verdicts.append(Verdict(vector, "" if vector else innermost["reason"] or ""))
        return verdicts


@dataclass(frozen=True)
class Peer:
    name: str
    command: Sequence[str]
    report_flag: str
    success: str  # how a line of its report says that a loop, or a part of its body, is in lanes

    def build(self, program: Path, executable: Path, *flags: str) -> str:
        twin = program.with_suffix(".c")
        return run([*self.command, *C_FLAGS, *flags, twin, "-lm", "-o", executable]).stderr

    def verdicts(self, program: Path) -> list[Verdict]:
        twin = program.with_suffix(".c")
        report = self.build(program, Path("/dev/null"), "-S", self.report_flag)
        pattern = rf"{re.escape(twin.name)}:(\d+):\d+: (?:{self.success})"
        vectorized = {int(match[1]) for match in re.finditer(pattern, report)}
        return [Verdict(not vectorized.isdisjoint(lines)) for lines in loop_lines(twin)]


Compiler = Vpc | Peer

PEERS = (
    Peer("gcc", ["gcc"], "-fopt-info-vec", "optimized: (loop|basic block part) vectorized"),
    Peer("clang", ["clang-19"], "-Rpass=vectorize", "remark: (vectorized loop|.*SLP vectorized)"),
)

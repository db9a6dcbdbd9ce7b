"""Builds and times programs. The contenders take turns, so that they share the machine's noise."""

import hashlib
import platform
import re
import sys
import tempfile
import time
from datetime import datetime, timezone
from pathlib import Path

from benchmarks.bench.contenders import PEERS, VPC, BuildFailure, Contender
from benchmarks.bench.results import Results, Timing
from benchmarks.common import time_if_right


def cpu_name() -> str:
    found = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1] if found else platform.machine()


class Progress:
    """One line on a terminal, which each step writes over."""

    def __init__(self, total: int) -> None:
        self.total, self.done, self.start = total, 0, time.monotonic()

    def show(self, step: str) -> None:
        left = (time.monotonic() - self.start) * (self.total - self.done) / max(self.done, 1)
        estimate = f"; about {left / 60:.1f} min left" if self.done else ""
        self.write(f"[{self.done + 1}/{self.total}] {step}{estimate}")

    def advance(self) -> None:
        self.done += 1
        self.write("")

    @staticmethod
    def write(line: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)


class Race:
    def __init__(self, vpc: list[str], runs: int, size: str, program_count: int) -> None:
        date = datetime.now(timezone.utc).isoformat(timespec="seconds")
        self.results = Results(date, cpu_name(), runs)
        self.size, self.progress = size, Progress(program_count)
        self.contenders = []
        for contender in (Contender(VPC, vpc), *PEERS):
            try:
                self.results.contenders[contender.name] = contender.identify()
                self.contenders.append(contender)
            except BuildFailure as failure:
                self.skip(contender.name, "", str(failure))

    def skip(self, name: str, where: str, reason: str) -> None:
        """Only a peer can be done without."""
        if name == VPC:
            self.progress.write("")
            sys.exit(f"{name}{where}: {reason}")
        self.results.skipped.append(f"{name}{where}: {reason}")

    def build(self, program: Path, folder: Path) -> dict[str, Path]:
        executables = {}
        for contender in self.contenders:
            self.progress.show(f"{program.stem}: building with {contender.name}")
            try:
                executables[contender.name] = contender.build(program, folder)
            except BuildFailure as failure:
                self.skip(contender.name, f" on {program.stem}", str(failure))
        return executables

    def time(self, program: Path, executables: dict[str, Path]) -> dict[str, list[float]]:
        times: dict[str, list[float]] = {name: [] for name in executables}
        for run in range(1, self.results.runs + 1):
            for name in list(times):
                self.progress.show(f"{program.stem}: run {run} of {self.results.runs}, {name}")
                if seconds := time_if_right(executables[name], program, self.size):
                    times[name].append(round(seconds, 6))
                else:
                    self.skip(name, f" on {program.stem}", "a wrong result")
                    del times[name]
        return times

    def measure(self, program: Path) -> Timing:
        with tempfile.TemporaryDirectory() as folder:
            times = self.time(program, self.build(program, Path(folder)))
        files = [program.with_suffix(suffix) for suffix in (".pas", ".c", f"{self.size}.in")]
        fingerprint = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]
        self.results.programs[program.stem] = Timing(program.parent.name, fingerprint, times)
        self.progress.advance()
        return self.results.programs[program.stem]

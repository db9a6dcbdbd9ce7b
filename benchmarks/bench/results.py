"""The times of one run of the suite, and the file that keeps them."""

import json
import statistics
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks.bench.contenders import VPC

FORMAT, VERSION = "vpc timings", 1


@dataclass
class Timing:
    group: str  # its folder
    fingerprint: str  # of its sources and its input
    seconds: dict[str, list[float]]  # of each run, by contender

    def least(self, builds: Iterable[str]) -> float | None:
        return min((time for name in builds for time in self.seconds.get(name, [])), default=None)

    def speed_up(self, builds: Iterable[str], over: Iterable[str]) -> float | None:
        ours, theirs = self.least(builds), self.least(over)
        return theirs / ours if ours and theirs else None

    def spread(self) -> float:
        """How far vpc's median lies above its least time, as a fraction."""
        return statistics.median(self.seconds[VPC]) / min(self.seconds[VPC]) - 1


@dataclass
class Results:
    date: str
    cpu: str
    runs: int
    contenders: dict[str, str] = field(default_factory=dict)  # the version and options of each
    skipped: list[str] = field(default_factory=list)  # what was not measured, and why
    programs: dict[str, Timing] = field(default_factory=dict)

    def groups(self) -> dict[str, dict[str, Timing]]:
        groups: dict[str, dict[str, Timing]] = {}
        for name, timing in self.programs.items():
            groups.setdefault(timing.group, {})[name] = timing
        return groups

    def save(self, path: Path) -> None:
        """An interrupt leaves the file as it was."""
        draft = path.with_name(path.name + ".part")
        document = {"format": FORMAT, "version": VERSION, **asdict(self)}
        draft.write_text(json.dumps(document, indent=1) + "\n")
        draft.replace(path)


def load(path: Path) -> Results:
    try:
        document = json.loads(path.read_bytes())
        if (document.pop("format"), document.pop("version")) != (FORMAT, VERSION):
            raise ValueError
        programs = {name: Timing(**timing) for name, timing in document.pop("programs").items()}
        for timing in programs.values():
            if VPC not in timing.seconds or not all(min(s) > 0 for s in timing.seconds.values()):
                raise ValueError
        return Results(**document, programs=programs)
    except (ValueError, KeyError, TypeError, AttributeError):
        sys.exit(f"{path} is not a file of timings of version {VERSION}")


def mean_of(ratios: Iterable[float | None]) -> float | None:
    """The geometric mean of those that there are."""
    known = [ratio for ratio in ratios if ratio]
    return statistics.geometric_mean(known) if known else None

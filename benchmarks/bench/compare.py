"""Tells real changes in vpc's times from noise.

The peers are the control: their executables are the same in both runs and took turns with vpc's, so
what their times did is the machine's drift. With that taken out, a change is real if a rank test
parts vpc's two sets of times, and it is larger than what any one peer shows.
"""

import math
import statistics
from dataclasses import dataclass

from benchmarks.bench.contenders import VPC
from benchmarks.bench.results import Results, Timing

# Five runs a side are the fewest that can reach this.
SIGNIFICANCE = 0.01
FEWEST_RUNS = 5

# The mere placing of code moves a time by so much.
LEAST_CHANGE = 0.03

SLOWER, FASTER, NOISE = "SLOWER", "faster", "noise"


@dataclass(frozen=True)
class Change:
    drift: float  # this and the next are ratios of new times to old
    ratio: float
    verdict: str


def chance_of_ranks(first: list[float], second: list[float]) -> float:
    """Mann and Whitney's test, two-sided, by its normal approximation."""
    pairs = len(first) * len(second)
    wins = sum((a > b) + (a == b) / 2 for a in first for b in second)
    deviation = math.sqrt(pairs * (len(first) + len(second) + 1) / 12)
    return 2 * statistics.NormalDist().cdf(-abs(wins - pairs / 2) / deviation)


def judge(old: Timing, new: Timing, controls: list[str]) -> Change:
    def shift(name: str) -> float:
        return math.log(statistics.median(new.seconds[name]) / statistics.median(old.seconds[name]))

    shifts = [shift(name) for name in controls if name in old.seconds and name in new.seconds]
    drift = statistics.median(shifts or [0])
    noise = max([math.log1p(LEAST_CHANGE), *(abs(peer - drift) for peer in shifts)])
    change = shift(VPC) - drift
    corrected = [seconds / math.exp(drift) for seconds in new.seconds[VPC]]
    is_real = abs(change) > noise and chance_of_ranks(old.seconds[VPC], corrected) < SIGNIFICANCE
    verdict = NOISE if not is_real else SLOWER if change > 0 else FASTER
    return Change(math.exp(drift), math.exp(change), verdict)


def controls_of(old: Results, new: Results) -> list[str]:
    peers = [name for name in new.contenders if name != VPC]
    return [name for name in peers if old.contenders.get(name) == new.contenders[name]]


def caveats(old: Results, new: Results) -> list[str]:
    found = []
    if old.cpu != new.cpu:
        found.append(f"The CPUs differ: {old.cpu}, and {new.cpu}.")
    if not controls_of(old, new):
        found.append("No peer is the same in both, so the machine's drift is not known.")
    if min(old.runs, new.runs) < FEWEST_RUNS:
        found.append(f"With fewer than {FEWEST_RUNS} runs, a real change may pass for noise.")
    return found


def print_comparison(old: Results, new: Results) -> bool:
    """Returns whether something is really slower."""
    print(f"{'median seconds':20}{'old':>8}{'new':>8}{'drift':>9}{'change':>9}")
    changes = []
    for name in {**old.programs, **new.programs}:
        before, after = old.programs.get(name), new.programs.get(name)
        if not before or not after:
            print(f"{name:20}only in the {'old' if before else 'new'} file")
        elif before.fingerprint != after.fingerprint:
            print(f"{name:20}its source or input has changed")
        else:
            changes.append(change := judge(before, after, controls_of(old, new)))
            medians = "".join(f"{statistics.median(t.seconds[VPC]):8.3f}" for t in (before, after))
            shifts = f"{change.drift - 1:+9.1%}{change.ratio - 1:+9.1%}"
            print(f"{name:20}{medians}{shifts}  {change.verdict}")
    verdicts = [change.verdict for change in changes]
    if changes:
        mean = statistics.geometric_mean(change.ratio for change in changes)
        counts = ", ".join(f"{verdicts.count(v)} {v.lower()}" for v in (SLOWER, FASTER, NOISE))
        print(f"{'geometric mean':45}{mean - 1:+9.1%}  {counts}")
    for caveat in caveats(old, new):
        print(caveat)
    return SLOWER in verdicts

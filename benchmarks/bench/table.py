"""Results as lines of text."""

from benchmarks.bench.contenders import C_BUILDS, COLUMNS, FPC, VPC
from benchmarks.bench.results import Results, Timing, mean_of

RIVALS = ([FPC], C_BUILDS)
NAME_WIDTH = 20
SECONDS_WIDTH = sum(max(8, len(title) + 2) for title in COLUMNS)


def cell(number: float | None, width: int, places: int) -> str:
    return f"{number:{width}.{places}f}" if number else f"{'-':>{width}}"


def heading(results: Results) -> str:
    titles = "".join(f"  {title:>6}" for title in COLUMNS)
    return (
        f"{results.cpu}; one thread; the least of {results.runs} runs\n\n"
        f"{'seconds':>{NAME_WIDTH + SECONDS_WIDTH}}{'vpc':>8}{'speed-up over':>21}\n"
        f"{'':{NAME_WIDTH}}{titles}{'spread':>8}{'Free Pascal':>13}{'best C':>8}"
    )


def speed_ups(over_fpc: float | None, over_c: float | None) -> str:
    return cell(over_fpc, 13, 2) + cell(over_c, 8, 2)


def row(name: str, timing: Timing) -> str:
    seconds = "".join(
        cell(timing.least(builds), max(8, len(title) + 2), 3) for title, builds in COLUMNS.items()
    )
    gains = speed_ups(*(timing.speed_up([VPC], rival) for rival in RIVALS))
    return f"{name:{NAME_WIDTH}}{seconds}{timing.spread():8.1%}{gains}"


def footing(results: Results) -> str:
    lines = [""]
    for group, timings in results.groups().items():
        means = [mean_of(t.speed_up([VPC], rival) for t in timings.values()) for rival in RIVALS]
        label = f"{group}: geometric mean of {len(timings)}"
        lines.append(f"{label:{NAME_WIDTH + SECONDS_WIDTH + 8}}{speed_ups(*means)}")
    return "\n".join([*lines, *(f"skipped {reason}" for reason in results.skipped)])

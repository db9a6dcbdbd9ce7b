"""Draws each program's speed, as a multiple of its best C build's, with gnuplot."""

import re
import subprocess
import sys
from pathlib import Path

from benchmarks.bench.contenders import C_BUILDS, COLUMNS, VPC
from benchmarks.bench.results import Results, mean_of

# Okabe and Ito's colours, which most eyes can tell apart, and gnuplot's shapes of points.
BAR_COLOUR = "#56b4e9"
MARKS = {
    "Free Pascal": "pointtype 13 linecolor '#d55e00'",
    "GCC": "pointtype 6 linecolor '#000000'",
    "Clang": "pointtype 1 linecolor '#009e73'",
    "Polly": "pointtype 2 linecolor '#cc79a7'",
}
TICKS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
WIDTH, ROW_HEIGHT, FRAME_HEIGHT = 820, 17, 150

Row = tuple[str, dict[str, float | None]]


def quoted(text: str) -> str:
    """gnuplot gives a meaning to some marks even in strings."""
    return "'" + re.sub(r"[^\w .,:;()/+-]", "", text) + "'"


def rows_of(results: Results) -> list[Row]:
    """Each group with the greatest gain first, then its mean and a gap."""
    rows: list[Row] = []
    for group, timings in results.groups().items():
        members = [
            (name, {title: timing.speed_up(builds, C_BUILDS) for title, builds in COLUMNS.items()})
            for name, timing in timings.items()
        ]
        rows += sorted(members, key=lambda member: -(member[1][VPC] or 0))
        means = {title: mean_of(speeds[title] for _, speeds in members) for title in COLUMNS}
        rows += [(f"MEAN OF THE {group.upper()}", means), ("", {})]
    return rows[:-1]


def script_for(results: Results, rows: list[Row]) -> str:
    speeds = [speed for _, row in rows for speed in row.values() if speed]
    names = ", ".join(f"{quoted(name)} {y}" for y, (name, _) in enumerate(rows) if name)
    figures = ", ".join(f"'{row[VPC]:.2f}' {y}" for y, (_, row) in enumerate(rows) if row.get(VPC))
    data = "\n".join(" ".join(str(row.get(title) or "NaN") for title in COLUMNS) for _, row in rows)
    marks = "".join(
        f", $speeds using {column}:0 with points {MARKS[title]} pointsize 0.7 title '{title}'"
        for column, title in enumerate(COLUMNS, 1)
        if title in MARKS and any(row.get(title) for _, row in rows)
    )
    height = FRAME_HEIGHT + ROW_HEIGHT * len(rows)
    return f"""
set terminal svg size {WIDTH},{height} font 'sans-serif,13' background 'white' noenhanced
set title {quoted(f"One thread of {results.cpu}")}
set xlabel 'speed, as a multiple of the best C build; means are geometric'
set border 1 linecolor 'gray40'
set tics nomirror out scale 0 textcolor 'black'
set key below center horizontal reverse Left samplen 2 height 1.5
set logscale x
set xrange [{min(speeds) / 1.15} : {max(speeds) * 1.15}]
set xtics ({", ".join(f"'{tick}' {tick}" for tick in TICKS)})
set grid xtics linecolor 'gray85' dashtype solid
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor 'gray30' back
set yrange [{len(rows)} - 0.3 : -0.7]
set ytics ({names})
set link y2
set y2tics ({figures}) scale 0 right offset 5,0
$speeds << END
{data}
END
plot $speeds using 1:0:(1):1:($0 - 0.35):($0 + 0.35) with boxxyerror \\
        fillstyle solid noborder linecolor '{BAR_COLOUR}' title 'vpc' {marks}
"""


def draw(results: Results, path: Path) -> None:
    rows = rows_of(results)
    if not any(row.get(VPC) for _, row in rows):
        sys.exit("no chart is drawn, since no C build was measured")
    try:
        script = script_for(results, rows).encode()
        picture = subprocess.run(["gnuplot"], input=script, stdout=subprocess.PIPE, check=True)
    except FileNotFoundError:
        sys.exit("no chart is drawn, since gnuplot is missing; run 'make deps'")
    path.write_bytes(picture.stdout)

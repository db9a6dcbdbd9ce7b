"""Whole programs for `partition`: stencils, eliminations, products, gathers and reductions on arrays
with awkward bounds and random directives, and near misses of each.

    python3 -m tests.generator.cell_shapes FIRST_SEED COUNT
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

from tests.generator.aimed import PREPARED, Finding, compare_runs, main
from tests.generator.trials import random_pipeline
from tests.runner.compiler import Compiler

GRIDS, LINES = ("a", "b", "c"), ("x", "y", "z")
DEALS = ("block", "block", "cyclic", "cyclic(2)", "cyclic(3)")
CELL_COUNTS = (2, 3, 4, 4, 6, 16)


class Writer:
    """Every array has the indices 0 to n + 1, and holds integers, but for the reals of `r`."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.size = self.pick(5, 9, 12)
        self.may_fail = seed % 5 == 0

    def pick(self, *choices: object) -> str:
        return str(self.chance.choice(choices))

    def loop(self, index: str, low: str = "1", high: str = "n") -> str:
        if self.may_fail and self.chance.random() < 0.06:
            low, high = self.chance.choice([(low, "n + 9"), ("-9", high)])
        if self.chance.random() < 0.25:
            return f"for {index} := {high} downto {low} do"
        return f"for {index} := {low} to {high} do"

    def near(self, index: str) -> str:
        return self.pick(index, index, f"{index} - 1", f"{index} + 1")

    def wrapped(self, index: str) -> str:
        return self.pick(
            f"{index} mod n + 1",
            f"({index} + n - 2) mod n + 1",
            f"({index} + n) mod n",
            f"({index} - 2) mod n",
            f"({index} + 2) mod (n + 1)",
            f"within({index} + 1)",
            f"within({index} - 2)",
        )

    def ring(self) -> str:
        if self.chance.random() < 0.5:
            terms = " + ".join(f"{self.pick(*LINES)}[{self.wrapped('i')}]" for _ in range(2))
            return f"{self.loop('i')} {self.pick(*LINES)}[i] := ({terms}) mod 89"
        places = [f"{self.wrapped('i')}, {self.pick('j', self.wrapped('j'))}" for _ in range(2)]
        terms = " - ".join(f"{self.pick(*GRIDS)}[{place}]" for place in places)
        return f"{self.rows_and_columns()} {self.pick(*GRIDS)}[i, j] := ({terms}) mod 97"

    def tally(self) -> str:
        slot = f"w[abs({self.pick(*GRIDS)}[i, j]) mod 3 + 1]"
        term = self.pick("+ 1", "- j", "+ x[i]", "+ w[2] mod 2")
        other = self.pick("", "", "s := s + i", "w[3] := w[3] + 2", "w[1] := i", "y[j] := y[j] + i")
        loops = f"{self.rows_and_columns()} begin {slot} := {slot} {term}; {other} end"
        return f"s := 0; for j := 1 to 3 do w[j] := j; {loops}; writeln(s, w[1], w[2], w[3])"

    def long_sum(self) -> str:
        heading = self.loop("i", "-p", self.pick("n", "n", "n * 700"))
        other = self.pick("", "s := s + i", "if odd(i) then s := i")
        loop = f"{heading} begin total := total + sin(i); {other} end"
        return f"s := 0; total := 0.1; {loop}; writeln(s, total)"

    def rows_and_columns(self) -> str:
        first, second = self.chance.sample(("i", "j"), 2) if self.chance.random() < 0.3 else "ij"
        return f"{self.loop(first)} {self.loop(second)}"

    def stencil(self) -> str:
        terms = [f"{self.pick(*GRIDS)}[{self.near('i')}, {self.near('j')}]" for _ in range(3)]
        terms.append(self.pick("i", "x[i]", "y[j]", "b[j, i]", "c[p, j]", "z[i + 1]", 0, 0))
        return (
            f"{self.rows_and_columns()} {self.pick(*GRIDS)}[i, j] := ({' + '.join(terms)}) mod 97"
        )

    def line(self) -> str:
        source = self.pick(*LINES)
        index = self.pick(self.near("i"), self.near("i"), "n + 1 - i", "abs(z[i]) mod (n + 1)", "p")
        guard = self.pick("", "", "if odd(y[i]) then")
        target = f"{self.pick(*LINES)}[{self.near('i')}]"
        return f"{self.loop('i')} {guard} {target} := ({source}[{index}] + a[i, p] + i) mod 89"

    def elimination(self) -> str:
        grid = self.pick(*GRIDS)
        rows = self.loop("i", self.pick("k + 1", "k + 1", "1"))
        side = self.pick("", f"x[i] := (x[i] - x[k] * {grid}[i, k]) mod 13;")
        update = (
            f"{grid}[i, j] := ({grid}[i, j] + {grid}[i, k] * {grid}[k, {self.near('j')}]) mod 83"
        )
        return f"for k := 1 to n do {rows} begin {side} {self.loop('j', 'k')} {update} end"

    def product(self) -> str:
        result, left, right = self.chance.sample(GRIDS, 3)
        term = f"{self.pick(left, left, right)}[i, k] * {right}[{self.near('k')}, j]"
        if self.chance.random() < 0.5:
            inner = f"s := 0; {self.loop('k')} s := s + {term}; {result}[i, j] := s mod 79"
            return f"{self.loop('i')} {self.loop('j')} begin {inner} end"
        cell = f"{result}[i, j]"
        steps = f"{self.loop('j')} {cell} := i; {self.loop('k')} {self.loop('j')} {cell} := ({cell} + {term}) mod 79"
        return f"{self.loop('i')} begin {steps}; {self.pick('', f'x[i] := {result}[i, 1]')} end"

    def reduction(self) -> str:
        heading, term, place = self.chance.choice(
            [
                (self.loop("i"), f"{self.pick(*LINES)}[i]", "i"),
                (self.loop("i"), f"{self.pick(*GRIDS)}[i, p]", "i"),
                (self.rows_and_columns(), f"{self.pick(*GRIDS)}[i, j]", "20 * i + j"),
            ]
        )
        steps = [
            f"s := s + {term}",
            f"if {term} mod 5 {self.pick('>', '<', '>=')} t then begin t := {term} mod 5; q := {place} end",
            f"total := total {self.pick('+', '-')} {term} / 7",
            f"if {term} mod 4 = 1 then q := {place}",
            f"u := {term}",
            f"if r[i] * ({term} mod 2) > peak then peak := r[i] * ({term} mod 2)",
            "u := u + 3",
            f"s := (s * 3 + {term}) mod 101",
        ]
        chosen = "; ".join(self.chance.sample(steps, self.chance.randint(1, 3)))
        start = "s := 1; t := 2; q := 0; u := 0; total := 0.1; peak := -1"
        return f"{start}; {heading} begin {chosen} end; writeln(s, t, q, u, total, peak)"

    def work_array(self) -> str:
        grid = self.pick(*GRIDS)
        fill = f"for j := 1 to 3 do w[j] := {grid}[i, j] + j"
        shown = self.pick("", "; writeln(w[1], w[3])")
        return f"{self.loop('i')} begin {fill}; {grid}[i, 0] := w[1] * w[3] mod 71 end{shown}"

    def other_statement(self) -> str:
        grid = self.pick(*GRIDS)
        return self.pick(
            f"{self.loop('j')} begin s := {grid}[1, j]; {grid}[1, j] := {grid}[p, j]; {grid}[p, j] := s end",
            f"{self.loop('i')} begin s := x[i]; {self.loop('j', '1', 'i - 1')} s := s - {grid}[i, j] * x[j]; x[i] := s mod 7 end",
            f"{self.loop('i')} write({grid}[i, p], y[i]); writeln",
            f"p := 1 + abs({grid}[p, 1] + x[p]) mod n",
            f"{grid}[p, n] := x[1]",
            f"{self.loop('i')} r[i] := r[{self.near('i')}] / 3 - x[i]",
            f"{self.loop('i')} y[i] := mixed(x[i], i)",
            f"{self.loop('i')} begin pair[i].v := x[i]; z[i] := pair[{self.near('i')}].u end",
            "pair[p] := pair[1]",
            f"{self.loop('i')} box.e[i] := (heap^[{self.near('i')}] + x[i] + box.n) mod 59",
            f"{self.loop('i')} heap^[i] := other.e[{self.near('i')}] + i",
            self.pick("other := box", "box.e := heap^", "other.e := y"),
            f"{self.loop('i', '2', 'top')} {self.pick(*LINES)}[i] := 0",
            f"{self.loop('i', '0', 'top')} {self.loop('j', '1', 'top')} {grid}[i, j] := 0",
            self.pick("b := a", "a[1] := b[p]", "y := x"),
            self.pick("smooth(a, b)", "smooth(b, a)", "smooth(a, a)"),
        )

    def statement(self) -> str:
        forms: list[Callable[[], str]] = [self.stencil, self.line, self.elimination, self.product]
        forms += [self.reduction, self.reduction, self.work_array, *[self.other_statement] * 3]
        forms += [self.ring, self.ring, self.tally, self.long_sum]
        return self.chance.choice(forms)()

    def directive(self, rank: int, earlier: str) -> str:
        first, second = self.pick(*DEALS), self.pick(*DEALS)
        deals = (
            self.pick(first, first, f"*, {second}", f"{first}, {second}") if rank == 2 else first
        )
        chosen = self.pick(
            *[f"distribute({deals})"] * 3, *[f"align({earlier})"] * 3, "replicate", ""
        )
        return f"{{!vpc {chosen}}}" if chosen and chosen != "align()" else ""

    def declarations(self) -> str:
        line = "array [0..top] of integer"
        types = {"a": "grid", "b": "grid", "c": f"array [-{self.pick(0, 2)}..top] of {line}"}
        types |= {"x": "line", "y": "line", "z": f"array [0..{self.pick('top', 30)}] of integer"}
        types |= {
            "r": "array [0..top] of real",
            "pair": "array [0..top] of record u, v: integer end",
        }
        is_directed = self.chance.random() < 0.7
        lines = []
        for name, type in types.items():
            directive = self.directive(2 if name in GRIDS else 1, "" if name == "a" else "a")
            lines.append(f"  {directive if is_directed else ''} {name}: {type};")
        return "\n".join(lines)

    def program(self) -> str:
        statements = ";\n  ".join(self.statement() for _ in range(self.chance.randint(3, 7)))
        top = self.pick("top", "n + 1")  # the second leaves the blocks to grow later
        return f"""program cells(input, output);
const top = {int(self.size) + 1};
type line = array [0..top] of integer; grid = array [0..top] of line;
var
{self.declarations()}
  box, other: record n: integer; e: line end; heap: ^line;
  w: array [1..3] of integer; n, p, q, s, t, u, i, j, k: integer; total, peak: real;
function mixed(v, times: integer): integer;
begin if times <= 0 then mixed := v else mixed := mixed((v * 5 + 1) mod 67, times - 1) end;
function within(k: integer): integer;
begin if k < 1 then within := 1 else if k > n then within := n else within := k end;
procedure smooth(var old, next: grid);
var i, j: integer;
begin for i := 1 to n do for j := 1 to n do next[i, j] := (old[i - 1, j] + old[i + 1, j + 1]) mod 61 end;
begin
  read(n, p); new(heap); box.n := p;
  for i := 0 to {top} do begin
    for j := 0 to {top} do begin a[i, j] := (i * 7 + j * j) mod 11; b[i, j] := i - j; c[i, j] := i * j mod 5 end;
    x[i] := i * i mod 7; y[i] := 3 - i; z[i] := i; r[i] := 1 / (i + 3); pair[i].u := i; pair[i].v := 0;
    box.e[i] := 2 * i; other.e[i] := 5 - i; heap^[i] := i mod 3
  end;
  {statements};
  for i := 0 to top do begin
    for j := 0 to top do write(a[i, j]:4, b[i, j]:4, c[i, j]:4);
    writeln(x[i], y[i], z[i], r[i], pair[i].u, pair[i].v, box.e[i], other.e[i], heap^[i])
  end
end.
"""


def try_seed(vpc: Compiler, seed: int, folder: Path) -> Finding:
    writer = Writer(seed)
    chance = writer.chance
    source = folder / f"cells{seed}.pas"
    source.write_text(writer.program())
    stdin = f"{writer.pick(writer.size, writer.size, 4, 3, 1)} 1"
    other = chance.choice([vpc.default_passes, f"{random_pipeline(vpc, chance)},partition"])
    settings = [
        ["--machine=ap1000", f"--cells={chance.choice(CELL_COUNTS)}", f"--passes={passes}"]
        for passes in (f"{PREPARED},partition", other)
    ]
    return compare_runs(vpc, source, stdin, settings, "runtime error" if writer.may_fail else None)


if __name__ == "__main__":
    sys.exit(main(try_seed))

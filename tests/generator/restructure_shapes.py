"""Kernels for the passes that restructure loops: nests over square arrays with dependences in every
direction, products, neighbouring loops, and loops that are unrolled by hand."""

from dataclasses import dataclass

from tests.generator.kernels import Kernel
from tests.generator.tree import MAXINT, Node, block, body, text
from tests.generator.types import INTEGER, REAL

MARGIN = 2  # how far the arrays reach beyond the indices, at each end


@dataclass(frozen=True)
class Grid:
    kernel: Kernel
    low: int  # all indices stay within these
    high: int
    first: str  # the same, or a little less, as the program writes them
    last: str
    matrices: list[str]
    vectors: list[str]
    is_real: bool

    def subscript(self, index: str, odds: float) -> str:
        scope = self.kernel.scope
        if self.kernel.dares() and self.high < 1000 and scope.odds(0.2):
            return f"{index} + {MARGIN + 1}"
        return index + scope.pick(" - 1", " - 1", " + 1", " + 2", " - 2") * scope.odds(odds)

    def element(self, indices: list[str], odds: float = 0.3) -> str:
        """An element that moves with one or two of the indices, most often the last ones."""
        scope = self.kernel.scope
        chosen = [scope.pick(*indices, indices[-1]), scope.pick(*indices)]
        if len(indices) > 1 and scope.odds(0.7):
            chosen = scope.chance.sample(indices[-2:] if scope.odds(0.5) else indices, 2)
        row, column = (self.subscript(index, odds) for index in chosen)
        if scope.odds(0.2 if len(indices) > 1 else 0.8):
            return f"{scope.pick(*self.vectors)}[{row}]"
        return f"{scope.pick(*self.matrices)}[{row}, {column}]"

    def mix(self, first: str, second: str) -> str:
        """A value that shows the order of its operands, and does not grow beyond all bounds."""
        if self.is_real:
            return f"({first} * 0.3 - {second} * 0.6)"
        if self.kernel.dares():
            return f"({first} + 1000 div ({second} mod 53 - 4))"
        return f"({first} * 3 - {second})"

    def assignment(self, indices: list[str], terms: list[str]) -> Node:
        scope, place = self.kernel.scope, self.element(indices, 0.1)
        other = self.element(indices)
        value = self.mix(scope.pick(place, self.element(indices)), scope.pick(other, *terms))
        guard = f"if {other} > {self.element(indices)} then\n" * scope.odds(0.1)
        return text(f"{guard}{place} := {value}")

    def loop(self, index: str, outer: list[str], code: Node) -> Node:
        scope, first, last = self.kernel.scope, self.first, self.last
        if outer and scope.odds(0.4):
            edge = scope.pick(*outer)
            mirror = f"{self.high} - ({edge} - ({self.low}))"
            first, last = scope.pick(
                (edge, last),
                (f"{edge} + 1", last),
                (first, edge),
                (first, f"{edge} - 1"),
                (first, mirror),
                (mirror, last),
                (mirror, edge),
            )
        span = f"{last} downto {first}" if scope.odds(0.15) else f"{first} to {last}"
        return text(f"for {index} := {span} do\n$", body(code), binds=[index])

    def scalar(self) -> str:
        return self.kernel.result(REAL if self.is_real else INTEGER)


def make_grid(kernel: Kernel) -> Grid:
    scope = kernel.scope
    extent, is_real = scope.pick(3, 5, 7, 9, 13), scope.odds(0.3)
    low = scope.pick(1, 1, 1, 1, 0, -4, MAXINT - MARGIN - extent + 1)
    high = low + extent - 1
    bounds, element = (low - MARGIN, high + MARGIN), REAL if is_real else INTEGER
    matrix, vector = kernel.array_type(element, bounds, bounds), kernel.array_type(element, bounds)
    return Grid(
        kernel,
        low,
        high,
        kernel.number(low + scope.pick(0, 0, 0, 1)),
        kernel.number(high - scope.pick(0, 0, 0, 0, 1, 2, extent)),
        [kernel.array(matrix) for _ in range(3)],
        [kernel.array(vector) for _ in range(3)],
        is_real,
    )


def nest_within(grid: Grid, outer: list[str], depth: int, terms: list[str]) -> Node:
    kernel, scope = grid.kernel, grid.kernel.scope
    indices = [*outer, kernel.local("i")]
    if depth == 1:
        parts = [grid.assignment(indices, terms) for _ in range(scope.pick(1, 1, 1, 2))]
        if scope.odds(0.2):
            total = scope.pick(grid.scalar(), *terms)
            parts.append(text(f"{total} := {total} + {grid.element(indices)}"))
        return grid.loop(indices[-1], outer, block(parts))

    before = [grid.assignment(indices, terms)] * scope.odds(0.2)
    if scope.odds(0.3):
        terms = [*terms, kernel.local("t", REAL if grid.is_real else INTEGER)]
        before.append(text(f"{terms[-1]} := {grid.element(indices)}"))
    inner = [nest_within(grid, indices, depth - 1, terms) for _ in range(scope.pick(*[1] * 5, 2))]
    after = [grid.assignment(indices, terms)] * scope.odds(0.2)
    return grid.loop(indices[-1], outer, block([*before, *inner, *after]))


def square_nest(kernel: Kernel) -> Node:
    return nest_within(make_grid(kernel), [], kernel.scope.pick(2, 2, 2, 3), [])


def product(kernel: Kernel) -> Node:
    """A product of matrices in any order, some of which may be one, as in an elimination."""
    grid, scope = make_grid(kernel), kernel.scope
    i, j, k = (kernel.local("i") for _ in range(3))
    a, b, c = scope.pick(*[grid.matrices] * 3, scope.chance.choices(grid.matrices, k=3))
    right = scope.pick(f"{b}[{k}, {j}]", f"{b}[{k}, {j}]", f"{b}[{j}, {k}]")
    place, term = f"{c}[{i}, {j}]", grid.mix(f"{a}[{i}, {k}]", right)
    if scope.odds(0.5):
        total = kernel.local("t", REAL if grid.is_real else INTEGER)
        start = text(f"{total} := {scope.pick('0', place, grid.element([i, j]))}")
        summing = grid.loop(k, [i, j], text(f"{total} := {total} + {term}"))
        end = text(f"{place} := {scope.pick(total, total, f'-{total}', grid.mix(place, total))}")
        return grid.loop(i, [], grid.loop(j, [i], block([start, summing, end])))
    order, code = scope.chance.sample([i, j, k], 3), text(f"{place} := {place} + {term}")
    for depth in (2, 1, 0):
        code = grid.loop(order[depth], order[:depth], code)
        if depth and scope.odds(0.25):
            code = block(scope.chance.sample([code, grid.assignment(order[:depth], [])], 2))
    return code


def elimination(kernel: Kernel) -> Node:
    """A statement beside a triangular loop touches what lies just beyond that loop's range."""
    grid, scope = make_grid(kernel), kernel.scope
    i, j, k = (kernel.local("i") for _ in range(3))
    a, x = grid.matrices[0], grid.vectors[0]
    if scope.odds(0.5):
        start = f"{k} + {scope.pick(1, 1, 1, 0)}"
        pivot = f"{a}[{i}, {grid.subscript(k, 0.2)}]"
        update = f"{a}[{i}, {j}] := {grid.mix(f'{a}[{i}, {j}]', grid.mix(pivot, f'{a}[{k}, {j}]'))}"
        row = text(f"for {j} := {start} to {grid.last} do\n{update}", binds=[j])
        rows = block([text(f"{pivot} := {grid.mix(pivot, f'{a}[{k}, {k}]')}"), row])
        code = text(f"for {i} := {start} to {grid.last} do\n$", body(rows), binds=[i])
        return grid.loop(k, [], code)
    total = kernel.local("t", REAL if grid.is_real else INTEGER)
    term = grid.mix(f"{a}[{i}, {j}]", f"{x}[{grid.subscript(j, 0.2)}]")
    span = f"{grid.first} to {i} - {scope.pick(1, 1, 1, 0)}"
    summing = text(f"for {j} := {span} do\n{total} := {total} + {term}", binds=[j])
    parts = [text(f"{total} := {x}[{i}]"), summing, text(f"{x}[{i}] := {total}")]
    return grid.loop(i, [], block(parts))


def neighbours(kernel: Kernel) -> Node:
    grid, scope = make_grid(kernel), kernel.scope
    depth, total, parts = scope.pick(1, 1, 2), grid.scalar(), []
    for _ in range(scope.pick(2, 2, 3)):
        indices = [kernel.local("i") for _ in range(depth)]
        code = block([grid.assignment(indices, [total]) for _ in range(scope.pick(1, 1, 2, 3))])
        if scope.odds(0.3):
            own = scope.pick(total, grid.scalar())
            code = text(f"{own} := {scope.pick(own, grid.mix(own, '1'))} + {grid.element(indices)}")
        for index in reversed(indices):
            span = f"{grid.first} to {grid.last}"
            code = text(f"for {index} := {span} do\n$", body(code), binds=[index])
        between = scope.pick(f"{total} := $", f"{scope.pick(*grid.vectors)}[{grid.low}] := $")
        value = grid.mix(total, f"{scope.pick(*grid.vectors)}[{grid.low}]")
        parts += [code, *[text(between, value)] * scope.odds(0.3)]
    return block(parts)


def unrolled_by_hand(kernel: Kernel) -> Node:
    """Copies of one statement, of which one may be a little off."""
    scope, count, turns = kernel.scope, kernel.scope.pick(2, 3, 4), kernel.scope.pick(0, 1, 5, 9)
    line = kernel.array_type(INTEGER, (-MARGIN, count * (turns + 1) + MARGIN))
    a, b = kernel.array(line), kernel.array(line)
    index, total, is_while = kernel.local("i"), kernel.result(), scope.odds(0.5)
    template = scope.pick(
        f"{a}[@] := {a}[@] * 3 + {b}[@]",
        f"{a}[@] := {a}[@ + 1] - {b}[@ - 1]",
        f"{a}[@] := {b}[@] + @",
        f"if {b}[@] > 0 then\n{a}[@] := {b}[@ + 1]",
        f"{total} := {total} + {a}[@] * {b}[@]",
        f"{total} := {total} * 3 + {a}[@];\n{b}[@] := {total}",
    )
    offsets = list(range(count))
    if scope.odds(0.25):
        offsets[scope.pick(*offsets)] = scope.pick(0, count - 1, count)
    base = index if is_while else f"{count} * {index}"
    copies = ";\n".join(template.replace("@", f"({base} + {offset})") for offset in offsets)
    if not is_while:
        head = f"for {index} := 0 to {kernel.number(turns)} - 1 do"
        return text(f"{head}\nbegin\n{copies}\nend", binds=[index])
    test = f"{index} + {count - 1} <= {kernel.number(count * turns + scope.pick(0, 1))}"
    advance = f"{index} := {index} + {count}"
    loop = f"while {test} do\nbegin\n{copies};\n{advance}\nend"
    return text(f"{index} := {scope.pick(0, 1)};\n{loop};\nwriteln({index})")


RESTRUCTURE_SHAPES = (*[square_nest] * 3, *[product] * 2, elimination, neighbours, unrolled_by_hand)

"""Kernels for `collapse`: nests with short rows, inside loops that may change their inputs."""

from dataclasses import dataclass

from tests.generator.kernels import Kernel
from tests.generator.tree import MAXINT, Node, block, body, text
from tests.generator.types import INTEGER


@dataclass(frozen=True)
class Level:
    index: str
    low: int  # the index stays within these, and so do the arrays that it subscripts
    high: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.low, self.high

    @property
    def extent(self) -> int:
        return self.high - self.low + 1


@dataclass(frozen=True)
class Nest:
    levels: list[Level]
    lengths: str  # an array with an element for each row
    weights: str  # one with an element for each column
    cut: str  # a variable from 0 to 2, by which a row may be shorter


def make_level(kernel: Kernel, extents: tuple[int, ...]) -> Level:
    extent = kernel.scope.pick(*extents)
    low = kernel.scope.pick(1, 1, 1, 1, 0, 0, -4, MAXINT - extent + 1)
    return Level(kernel.local("i"), low, low + extent - 1)


def offset_of(level: Level) -> str:
    return f"({level.index} - ({level.low}))"


def rectangle_bounds(kernel: Kernel, nest: Nest, level: Level, margin: int) -> tuple[str, str]:
    scope = kernel.scope
    low = level.low + scope.pick(0, 0, 0, 1)
    high = level.high - margin - scope.pick(*[0] * 6, 1, 1, 2, level.extent)
    high += 2 * (kernel.dares() and high < 1000)
    return kernel.number(low), kernel.number(high) + scope.pick("", "", f" - {nest.cut}")


def ragged_bounds(kernel: Kernel, nest: Nest, level: Level, outer: Level) -> tuple[str, str]:
    """A triangle, a band, or rows whose lengths are data."""
    low, extent = kernel.number(level.low), level.extent
    along = offset_of(outer) if outer.extent <= extent else f"{offset_of(outer)} mod {extent}"
    length = f"{nest.lengths}[{nest.levels[0].index}] mod {extent + 1}"
    band = f"{low} + {offset_of(outer)} mod {extent - 1}"
    return kernel.scope.pick(
        (low, f"{low} + {along}"),
        (f"{low} + {along}", kernel.number(level.high)),
        (band, f"{band} + 1"),
        (low, f"{low} - 1 + {length}"),
    )


def element_makers(kernel: Kernel, nest: Nest, shift: int) -> tuple[list[str], list[str]]:
    """The elements of three arrays, and those `shift` columns further on."""
    scope, levels = kernel.scope, nest.levels
    order = levels[::-1] if scope.odds(0.15) else levels
    whole = kernel.array_type(INTEGER, *(level.bounds for level in order))
    arrays = [(whole, ", ".join(level.index + "$" * (level is levels[-1]) for level in order))] * 3
    if scope.odds(0.3):
        wider = [(level.low - scope.pick(0, 1), level.high) for level in levels]
        subscripts = ", ".join(level.index for level in levels) + "$"
        arrays[2] = (kernel.array_type(INTEGER, *wider), subscripts)
    if len(levels) == 2 and scope.odds(0.35):
        rows, columns = levels
        pitch = scope.pick(*[columns.extent] * 4, columns.extent + 2, 1, 5 * columns.extent)
        line = kernel.array_type(INTEGER, (0, (rows.extent - 1) * pitch + columns.extent - 1))
        subscript = f"{offset_of(rows)} * {kernel.number(pitch)} + {offset_of(columns)}$"
        arrays[scope.pick(0, 0, 2) :] = [(line, subscript)] * 3
    elements = [f"{kernel.array(type)}[{subscripts}]" for type, subscripts in arrays[:3]]
    return [e.replace("$", "") for e in elements], [e.replace("$", f" + {shift}") for e in elements]


def beside_inner_loop(kernel: Kernel, nest: Nest, terms: list[str]) -> tuple[Node, Node]:
    """What comes before the inner loop, which may add to the terms, and what comes after it."""
    scope, row = kernel.scope, nest.levels[0].index
    own = f"{kernel.array(kernel.array_type(INTEGER, nest.levels[0].bounds))}[{row}]"
    outer_terms, kept = [row, own, f"{nest.lengths}[{row}]"], kernel.result()
    before = [text(f"{kept} := $", kernel.integer([*outer_terms, *[kept] * scope.odds(0.3)]))]
    after = [kernel.work([own], outer_terms, 1)] * scope.odds(0.4)
    before += [kernel.work([own], outer_terms, 1)] * scope.odds(0.3)
    terms += [kept, scope.pick(kept, own)]
    return block(before), block(after)


def nest_of_loops(kernel: Kernel, nest: Nest) -> Node:
    scope, levels = kernel.scope, nest.levels
    is_rectangle, last = scope.odds(0.6), levels[-1]
    shift = scope.pick(0, 0, 1, last.extent // 2, (last.extent + 1) // 2) * is_rectangle
    places, shifted = element_makers(kernel, nest, shift)
    terms = [*places, *(level.index for level in levels), f"{nest.weights}[{last.index}]"]
    terms += [f"{nest.lengths}[{levels[0].index}]", scope.pick(*shifted)]
    places = scope.pick(places[:1], places[:2], [places[0], shifted[0]])
    frame = beside_inner_loop(kernel, nest, terms) if scope.odds(0.3) else None
    first = text(f"{places[0]} := $", kernel.integer(terms))
    code = block([first, kernel.work(places, terms)][: scope.pick(1, 2, 2)])
    if shift and scope.odds(0.3):
        kept, (left, right) = kernel.local("t"), (places[0], shifted[0])
        code = block([text(f"{kept} := {left};\n{left} := {right} + 1;\n{right} := {kept}")])

    for depth, level in reversed(list(enumerate(levels))):
        low, high = rectangle_bounds(kernel, nest, level, shift * (level is last))
        if depth and not is_rectangle:
            low, high = ragged_bounds(kernel, nest, level, levels[depth - 1])
        span = f"{high} downto {low}" if scope.odds(0.1) else f"{low} to {high}"
        code = text(f"for {level.index} := {span} do\n$", body(code), binds=[level.index])
        if depth == 1 and scope.odds(0.1):
            code = text("if $ then\n$", kernel.test([levels[0].index]), code)
        code = block([frame[0], code, frame[1]] if depth == 1 and frame else [code])
    return code


def nest_in_time(kernel: Kernel) -> Node:
    scope = kernel.scope
    levels = [make_level(kernel, (3, 6, 11, 20)), make_level(kernel, (2, 3, 6, 6, 11))]
    levels += [make_level(kernel, (2, 3, 4))] * scope.odds(0.2)
    lengths, weights = (
        kernel.array(kernel.array_type(INTEGER, level.bounds)) for level in (levels[0], levels[-1])
    )
    nest = Nest(levels, lengths, weights, kernel.local("t"))
    code, start = nest_of_loops(kernel, nest), f"{nest.cut} := {kernel.number(scope.pick(0, 1))}"
    for _ in range(scope.pick(0, 1, 1, 2)):
        step = kernel.local("n")
        changes = (
            f"{nest.cut} := {step} mod 3",
            f"{lengths}[{levels[0].high}] := {step}",
            f"{weights}[{levels[-1].low}] := {step}",
            f"writeln({step})",
            f"writeln({step})",
        )
        parts = scope.chance.sample([code, text(scope.pick(*changes))], 2)
        steps = kernel.number(scope.pick(0, 2, 3, 3, 3))
        code = text(f"for {step} := 1 to {steps} do\n$", body(block(parts)), binds=[step])
    return text(f"{start};\n$", code)

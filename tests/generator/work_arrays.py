"""Loops whose iterations each fill an array and then use it, and near misses that leave a part of
it to the next iteration."""

from dataclasses import dataclass

from tests.generator.scope import Scope
from tests.generator.tree import Node, block, body, text
from tests.generator.types import INTEGER, ZERO, Array, print_statement

TOP = 11  # the work arrays have the elements 0..TOP


@dataclass(frozen=True)
class Work:
    array: str
    spare: str  # of the same type
    row: str  # the outer index
    column: str  # the inner one
    width: str  # at most TOP - 2


def span(scope: Scope, work: Work) -> str:
    """Mostly 1 to the width. Otherwise one off, or different in each row."""
    first = scope.pick(*["1"] * 8, "2", f"1 + {work.row} mod 2")
    last = work.width + scope.pick(*[""] * 10, " - 1", " + 1", f" - {work.row} mod 3")
    return f"{last} downto {first}" if scope.odds(0.25) else f"{first} to {last}"


def sweep(scope: Scope, work: Work, statement: str) -> str:
    return f"for {work.column} := {span(scope, work)} do\n{statement}"


def element(scope: Scope, work: Work) -> str:
    j = work.column
    near = (f"{j} - 1", f"{j} + 1", f"{work.width} + 1 - {j}", f"({j} * {work.row}) mod {TOP}")
    return f"{work.array}[{scope.pick(j, j, j, j, *near, '0', '1')}]"


def fresh(scope: Scope, work: Work) -> str:
    return f"{work.row} * {scope.pick(3, 7, 1001)} + {work.column}"


def filling(scope: Scope, work: Work) -> list[str]:
    array, j = work.array, work.column
    store = f"{array}[{j}] := {fresh(scope, work)}"
    either = f"if ({work.row} + {j}) mod 3 = 0 then\n{store}"
    forms = [
        *[sweep(scope, work, store)] * 4,
        sweep(scope, work, f"{store} + {element(scope, work)}"),
        sweep(scope, work, f"{store} - {array}[{j} - 1]"),
        sweep(scope, work, f"{array}[{work.width} + 1 - {j}] := {fresh(scope, work)}"),
        sweep(scope, work, either),
        sweep(scope, work, f"{either}\nelse\n{array}[{j}] := {work.row}"),
        f"if {scope.pick(work.row, work.width)} mod 4 <> 1 then\n{sweep(scope, work, store)}",
        f"{array} := {work.spare}",
    ]
    return [f"{array}[{scope.pick(0, 0, 1)}] := {work.row}"] * scope.odds(0.5) + [
        scope.pick(*forms)
    ]


def reworking(scope: Scope, work: Work) -> str:
    array, j = work.array, work.column
    return scope.pick(
        sweep(scope, work, f"{array}[{j}] := {array}[{j}] * 3 - {element(scope, work)}"),
        sweep(scope, work, f"if odd({array}[{j}]) then\n{element(scope, work)} := {work.row}"),
        f"{array}[{work.row} mod {scope.pick(2, TOP)}] := {work.row}",
        f"{work.spare} := {array}",
    )


def work_array_loop(scope: Scope) -> Node:
    world = scope.world
    type = Array(world.new_name("scratch"), 0, TOP, INTEGER)
    results = Array(world.new_name("totals"), 1, world.size, INTEGER)
    world.types += [type, results]
    row, column, total = (scope.declare("n", INTEGER, scope.frame) for _ in range(3))
    width = scope.pick(
        *[n.name for n in world.inputs if 0 <= n.low and n.high <= TOP - 2], "3", "9"
    )
    work = Work(scope.declare("a", type), scope.declare("a", type), row, column, width)
    totals = scope.declare("a", results)

    steps = filling(scope, work) + [reworking(scope, work) for _ in range(scope.pick(0, 0, 1, 2))]
    if scope.odds(0.25):
        passes = ";\n".join(steps).replace(row, scope.pick(row, row, total))
        steps = [f"for {total} := 1 to {scope.pick(2, width)} do\nbegin\n{passes}\nend"]
    steps += [
        f"{total} := 0",
        sweep(scope, work, f"{total} := {total} * 5 + {element(scope, work)}"),
    ]
    steps += [f"{totals}[{row}] := {total}"]
    rows = scope.pick(world.size, world.inputs[-1].name, world.inputs[-1].name, ZERO)
    order = scope.pick(f"1 to {rows}", f"1 to {rows}", f"{rows} downto 1")
    loop = text(f"for {row} := {order} do\n$", body(block(map(text, steps))))
    shown = [(totals, results)] + [(work.array, type)] * scope.odds(0.5)
    return block([loop, *(text(print_statement(*variable)) for variable in shown)])

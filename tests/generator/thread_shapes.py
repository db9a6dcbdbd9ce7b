"""Loops that carry sums, extrema and last values through branches and inner loops, loops with an
ordered tail, neighbours that may run side by side, and loops that are independent only by a
directive. Some are near misses."""

from dataclasses import dataclass

from tests.generator.scope import Scope
from tests.generator.tree import Node, block, body, text
from tests.generator.types import INTEGER, REAL, ZERO, Array, print_statement

COLUMNS = 9


@dataclass(frozen=True)
class Table:
    """Rows 1 to the world's size, and the indices that walk them."""

    name: str
    type: Array
    row: str
    column: str

    @property
    def shown(self) -> Node:
        return text(print_statement(self.name, self.type))


def new_table(scope: Scope) -> Table:
    world = scope.world
    line = Array(world.new_name("cells"), 0, COLUMNS, INTEGER)
    type = Array(world.new_name("table"), 1, world.size, line)
    world.types += [line, type]
    row, column = (scope.declare("n", INTEGER, scope.frame) for _ in range(2))
    return Table(scope.declare("a", type), type, row, column)


def over_rows(scope: Scope, table: Table) -> str:
    rows = scope.pick(scope.world.size, *[scope.world.inputs[-1].name] * 3, ZERO)
    return f"for {table.row} := {scope.pick(*[f'1 to {rows}'] * 2, f'{rows} downto 1')} do"


def over_columns(scope: Scope, table: Table) -> str:
    last = scope.pick(COLUMNS, f"{table.row} mod {COLUMNS}", f"{table.row} mod 5 - 2", ZERO)
    return f"for {table.column} := {scope.pick(0, 1)} to {last} do"


def condition(scope: Scope, term: str) -> str:
    return scope.pick(
        f"odd({term})", f"{term} mod 7 = 3", f"{term} mod 3 <> 0", f"{term} > 1000000"
    )


def updates(scope: Scope, term: str, place: str, held: str, other: str) -> list[str]:
    """Ways to change `held`, all of one kind."""
    value = f"{term} mod {scope.pick(4, 23)}"
    test = scope.pick(">", ">", "<", "<", ">=", "<=")
    return scope.pick(
        [f"{held} := {held} + {term}", f"{held} := {held} - {value}", f"{held} := 3 + {held}"],
        [f"{held} := {held} * ({term} * 2 + 1)"],
        [f"{held} := {term}", f"{held} := {value}"],
        [f"if {value} {test} {held} then\n{held} := {value}"],
        [f"if {value} {test} {held} then\nbegin\n{held} := {value};\n{other} := {place}\nend"],
        [f"{held} := {held} + {term}", f"{held} := {term} - {held}", f"{other} := {held}"],
    )


def buried(scope: Scope, table: Table, held: str, other: str) -> list[str]:
    """The updates of one variable, at the top of the loop's body or further down."""
    state = scope.chance.getstate()

    def change(term: str, place: str) -> str:
        """Draws from the same state each time, so that all updates are of one kind."""
        now = scope.chance.getstate()
        scope.chance.setstate(state)
        choices = updates(scope, term, place, held, other)
        scope.chance.setstate(now)
        statement = f"begin\n{scope.pick(*choices)}\nend"
        return f"if {condition(scope, term)} then\n{statement}" if scope.odds(0.4) else statement

    row, column = table.row, table.column
    cell, edge = f"{table.name}[{row}, {column}]", f"{table.name}[{row}, 1]"
    scope.chance.random()  # so that what follows does not repeat the draws from `state`
    forms = [
        change(edge, row),
        f"{over_columns(scope, table)}\n{change(cell, f'{row} * 10 + {column}')}",
        f"{column} := {row} mod {COLUMNS};\nwhile {column} > 1 do\nbegin\n"
        f"{change(cell, column)};\n{column} := {column} div 2\nend",
        f"case {row} mod 3 of\n0: {change(edge, row)};\n1, 2:\nend",
    ]
    return scope.chance.choices(forms, k=scope.pick(1, 1, 2))


def carrying_loop(scope: Scope) -> Node:
    table = new_table(scope)
    names = [scope.declare("n", INTEGER, scope.frame) for _ in range(2 * scope.pick(1, 1, 2, 3))]
    steps = [s for pair in zip(names[::2], names[1::2]) for s in buried(scope, table, *pair)]
    if scope.odds(0.5):
        cell = f"{table.name}[{table.row}, {table.column}]"
        store = f"if {condition(scope, cell)} then\n{cell} := {table.row}"
        steps.append(f"{over_columns(scope, table)}\n{store}")
    start = [text(f"{name} := {scope.pick(0, 1, 2, 50, -7)}") for name in names]
    if scope.odds(0.3):
        peak = scope.declare("n", REAL, scope.frame)
        value = f"{table.name}[{table.row}, 2] / 4"
        steps.append(f"if {value} {scope.pick('<', '>', '>=')} {peak} then\n{peak} := {value}")
        start.append(text(f"{peak} := 0"))
        names.append(peak)
    loop = text(f"{over_rows(scope, table)}\n$", body(block(map(text, steps))))
    return block([*start, loop, text(f"writeln({', '.join(names)})"), table.shown])


def ordered_loop(scope: Scope) -> Node:
    """Each row is worked out by itself, and then handed to statements that must keep their order."""
    table, counts = new_table(scope), new_table(scope)
    row, column = table.row, table.column
    own, held, place = (scope.declare("n", INTEGER, scope.frame) for _ in range(3))
    total = scope.declare("n", REAL, scope.frame)
    cell, line = f"{table.name}[{row}, {column}]", f"{counts.name}[1"
    counter = f"{line}, abs({own} mod {COLUMNS})]"
    heads = [
        f"{over_columns(scope, table)}\n{own} := {own} + {cell} mod 50",
        f"while {own} > 3 do\n{own} := {own} div 2 - 1",
        f"{over_columns(scope, table)}\n{cell} := {cell} + {own}",
        f"for {column} := 0 to 3 do\n{line}, {column}] := {cell};\n{own} := {line}, {row} mod 4]",
    ]
    tails = [
        f"{total} := {total} + {own} / 7",
        f"{held} := ({held} * 31 + {own}) mod 1009",
        f"if {own} >= {held} then\nbegin\n{held} := {own};\n{place} := {row}\nend",
        f"{counter} := {counter} + 1",
        f"{table.name}[{row}, 1] := {held};\n{held} := {own} mod 100",
        f"{place} := {place} + {table.name}[{row}, abs({held} mod {COLUMNS})] mod 10",
    ]
    steps = scope.chance.choices(heads, k=scope.pick(1, 1, 2))
    steps += scope.chance.choices(tails, k=scope.pick(1, 2, 3))
    if scope.odds(0.25):
        scope.chance.shuffle(steps)
    steps.insert(0, f"{own} := {table.name}[{row}, 0] mod 100 + {row}")
    return block(
        [
            *(text(f"{name} := 0") for name in (held, place, total)),
            text(f"{over_rows(scope, table)}\n$", body(block(map(text, steps)))),
            text(f"writeln({held}, {place}, {total})"),
            table.shown,
            counts.shown,
        ]
    )


def neighbours(scope: Scope) -> Node:
    """Recurrences, so that none of them has threads of its own."""
    tables = [new_table(scope) for _ in range(scope.pick(2, 3))]
    seeds = [scope.declare("n", INTEGER, scope.frame) for _ in tables]
    code = []
    for table, seed in zip(tables, seeds):
        source = scope.pick(*[table] * 4, *tables).name
        start = scope.pick(1, 2, 3, *seeds[: seeds.index(seed)])
        step = f"{seed} := ({seed} * 5 + {source}[{table.row}, 0]) mod 101"
        store = f"{table.name}[{table.row}, {scope.pick(0, 1)}] := {seed}"
        code += [f"{seed} := {start}", f"{over_rows(scope, table)}\nbegin\n{step};\n{store}\nend"]
    shown = [text(f"writeln({', '.join(seeds)})"), *(table.shown for table in tables)]
    return block([*map(text, code), *shown])


def asserted_loop(scope: Scope) -> Node:
    """Column 0 of one table is a permutation of the rows, which no analysis can know."""
    order, table = new_table(scope), new_table(scope)
    size, row = scope.world.size, table.row
    total = scope.declare("n", INTEGER, scope.frame)
    shuffle = f"({order.row} + {scope.pick(0, 3, 7)}) mod {size} + 1"
    line = f"{table.name}[{order.name}[{row}, 0]"
    cell = f"{line}, {table.column}]"
    steps = scope.chance.choices(
        [
            f"{line}, 1] := {line}, 2] + {row}",
            f"if {condition(scope, f'{line}, 3]')} then\n{line}, 3] := {row}",
            f"{total} := {total} + {line}, 1]",
            f"{over_columns(scope, table)}\nif {condition(scope, cell)} then\n{cell} := {row}",
            f"{over_columns(scope, table)}\n{line}, 4] := {line}, 4] + {table.column}",
        ],
        k=scope.pick(1, 2, 3),
    )
    loop = f"{{!vpc independent}}\n{over_rows(scope, table)}\n$"
    return block(
        [
            text(f"for {order.row} := 1 to {size} do\n{order.name}[{order.row}, 0] := {shuffle}"),
            text(f"{total} := 0"),
            text(loop, body(block(map(text, steps)))),
            text(f"writeln({total})"),
            table.shown,
        ]
    )


def thread_shape(scope: Scope) -> Node:
    return scope.pick(*[carrying_loop] * 3, *[ordered_loop] * 2, neighbours, asserted_loop)(scope)

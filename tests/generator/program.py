"""A whole program from a seed."""

import random
from dataclasses import dataclass, replace

from tests.generator import expressions as make
from tests.generator.kernels import kernel_calls
from tests.generator.loops import LIST_HEADS, LIST_LENGTH, LIST_NODE, loop
from tests.generator.neighbour_shapes import NEIGHBOUR_SHAPES
from tests.generator.nest_shapes import nest_in_time
from tests.generator.recursion_shapes import RECURSION_SHAPES
from tests.generator.restructure_shapes import RESTRUCTURE_SHAPES
from tests.generator.routines import callback, declarations, full_routine, small_function, uses_of
from tests.generator.scope import Frame, Index, Scope, Style, Variable, World
from tests.generator.statements import statements
from tests.generator.thread_shapes import thread_shape
from tests.generator.tree import Kind, Node, block, listing, owned, prune, source_text, text
from tests.generator.types import (
    BOOLEAN,
    CHAR,
    INTEGER,
    REAL,
    SET,
    SUBRANGES,
    ZERO,
    Array,
    Pointer,
    Record,
    Scalar,
    Type,
    definition,
    fill_statement,
    print_statement,
)
from tests.generator.while_shapes import WHILE_SHAPES
from tests.generator.work_arrays import work_array_loop

KERNEL_SHAPES = (*WHILE_SHAPES, *[nest_in_time] * 6, *RESTRUCTURE_SHAPES, *NEIGHBOUR_SHAPES)


@dataclass(frozen=True)
class Program:
    tree: Node
    stdin: str
    may_fail: bool  # some bound or guard may be wrong on purpose

    @property
    def source(self) -> str:
        return source_text(self.tree)


def long_array(world: World, element: Type) -> Array:
    chance, size = world.chance, world.size
    low = chance.choice([1, 1, 0, -3, -20])
    high = chance.choice([size, size + 3, size + 20, 2 * size + 5, 3 * size])
    packed = (
        isinstance(element, Scalar) and element not in (INTEGER, REAL) and chance.random() < 0.5
    )
    return Array(world.new_name("row"), low, high, element, packed)


def choose_types(world: World) -> list[Type]:
    """Defines the program's types, and returns one for each global variable."""
    chance = world.chance
    subscript = Scalar("position", Kind.INTEGER, 1, world.size)
    unusual = [BOOLEAN, CHAR, *SUBRANGES, subscript, replace(subscript, name="integer")]
    integers, reals = long_array(world, INTEGER), long_array(world, REAL)
    others = [long_array(world, type) for type in chance.sample([INTEGER, *unusual], 3)]
    fields = [INTEGER, REAL, *chance.sample(unusual, chance.randint(0, 2))]
    chance.shuffle(fields)
    record = Record("item", tuple((world.new_name("m"), type) for type in fields))
    line = Array("line", 0, 10, chance.choice([INTEGER, REAL]))
    structures: list[Type] = [
        long_array(world, record),
        Array("square", 0, 10, line),
        Array("sheet", 1, chance.choice([2, 4]), chance.choice([integers, reals])),
        Record("bundle", (("first", integers), ("mark", INTEGER), ("second", integers))),
        Record("overlay", (("left", integers), ("right", integers)), overlaid=True),
        Pointer("handle", record if chance.random() < 0.3 else chance.choice([integers, reals])),
    ]
    world.types += [SET, *SUBRANGES, subscript, integers, reals, *others, record, line, *structures]

    singles: list[Type] = [*unusual, SET, record]
    types: list[Type] = [INTEGER, INTEGER, REAL, *chance.sample(singles, 2)]
    for structure in chance.sample(structures, chance.randint(0, 2)):
        types += [structure] * chance.randint(1, 2)
    types += [integers] * 3 + [reals] * chance.choice([0, 2, 3])
    types += chance.choices(others, k=chance.randint(0, 3))
    chance.shuffle(types)
    return types


def add_inputs(scope: Scope) -> str:
    """The lesser ones serve as steps and offsets, and the greater ones as trip counts."""
    world = scope.world
    numbers = [scope.pick(-2, -1, 1, 1, 2), scope.pick(0, 1, 2, 3), scope.pick(4, 7, 8, 9)]
    numbers += sorted(scope.chance.randint(world.size // 2, world.size) for _ in range(2))
    world.inputs += [Index(world.new_name("in"), number, number) for number in numbers]
    names = [index.name for index in world.inputs] + [ZERO]
    scope.frame.variables.append(text(f"{', '.join(names)}: integer"))
    scope.frame.setup.append(text(f"read({', '.join(names)})"))
    return " ".join(map(str, [*numbers, 0])) + "\n"


def add_lists(scope: Scope) -> list[Node]:
    """Returns the statements that print them."""
    scope.frame.variables.append(owned("spare", text("spare: link")))
    printing = []
    for head, tail in zip(LIST_HEADS, ("nil", scope.pick("nil", f"{LIST_HEADS[0]}^.next"))):
        scope.frame.variables.append(owned(head, text(f"{head}: link")))
        contents = fill_statement(scope.chance, "spare^", LIST_NODE, 1)
        push = f"new(spare);\n{contents};\nspare^.next := {head};\n{head} := spare"
        build = f"{head} := {tail};\nfor ca := 1 to {LIST_LENGTH} do\nbegin\n{push}\nend"
        scope.frame.setup.append(owned(head, text(build)))
        visit = "writeln(spare^.key, spare^.weight);\nspare := spare^.next"
        walk = f"spare := {head};\nwhile spare <> nil do\nbegin\n{visit}\nend"
        printing.append(owned(head, text(walk)))
    return printing


def type_section(world: World) -> Node:
    types = [owned(type.name, text(f"{type.name} = {definition(type)}")) for type in world.types]
    cell = definition(LIST_NODE).replace("record", "record next: link;")
    types.append(owned("link", text(f"link = ^cell;\n  cell = {cell}")))
    return listing(types, "type\n  ", ";\n  ", ";\n")


def add_motto(scope: Scope) -> None:
    name, length = make.MOTTO, len(make.MOTTO_TEXT)
    scope.frame.variables.append(owned(name, text(f"{name}: packed array [1..{length}] of char")))
    scope.frame.setup.append(owned(name, text(f"{name} := '{make.MOTTO_TEXT}'")))


def main_statements(scope: Scope) -> Node:
    code = [
        loop(scope) if scope.odds(0.85) else statements(scope) for _ in range(scope.pick(1, 2, 4))
    ]
    code += uses_of(scope, scope.routines)
    shapes = scope.chance.choices(KERNEL_SHAPES, k=scope.pick(0, 1, 2, 3))
    code += [kernel_calls(scope, shape) for shape in shapes]
    scope.chance.shuffle(code)
    if scope.odds(0.3):
        code.append(work_array_loop(scope))
    if scope.odds(0.35):
        code.append(kernel_calls(scope, scope.pick(*RECURSION_SHAPES)))
    if scope.odds(0.4):
        code.append(thread_shape(scope))
    return block(
        part for statement in code for part in [statement, *[text("show")] * scope.odds(0.4)]
    )


def generate(seed: int) -> Program:
    chance = random.Random(seed)
    may_fail = chance.random() < 0.25
    world = World(
        chance,
        size=chance.choice([12, 21, 40, 70, 70, 135]),
        slip_rate=0.04 * may_fail,
        terseness=chance.choice([0.45, 0.6, 0.75]),
    )
    frame = Frame("", indices={"i"})
    scope = Scope(world, frame, Style(0.6, 0))
    stdin, printing = add_inputs(scope), add_lists(scope)
    add_motto(scope)
    for type in choose_types(world):
        name = scope.declare("g" if isinstance(type, Scalar) else "a", type)
        scope = scope.with_variable(Variable(name, type))
        printing.append(owned(name, text(print_statement(name, type))))
    show = text("procedure show;\nvar ca, cb, cc: integer;\nbegin\n$\nend", listing(printing))
    frame.routines.append(show)

    makers = [small_function] * chance.randint(0, 4) + [callback] * chance.randint(0, 1)
    makers += [full_routine] * chance.choice([0, 1, 1, 2, 3])
    for make_routine in makers:
        scope = scope.with_routine(make_routine(scope))
    code = main_statements(scope)

    labels, rest = declarations(frame)
    contents = listing([*frame.setup, code, text("show")])
    template = f"program seed{seed}(input, output);\n$$$begin\n$\nend."
    return Program(
        prune(text(template, labels, type_section(world), rest, contents)), stdin, may_fail
    )

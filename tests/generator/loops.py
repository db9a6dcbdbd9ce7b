"""Loops. Each ends because of text that the shrinker cannot alter and the body cannot assign."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tests.generator import expressions as make
from tests.generator.companions import COMPANIONS
from tests.generator.scope import WORK_LIMIT, Index, Menu, Scope, Style, Variable
from tests.generator.statements import STATEMENTS, statements
from tests.generator.tree import (
    MAXINT,
    Kind,
    Node,
    block,
    body,
    constant,
    fixed,
    literal,
    owned,
    text,
)
from tests.generator.types import CHAR, INTEGER, REAL, SUBRANGES, ZERO, Array, Record, contains

DEEPEST = 3
LENGTHS = (0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129)

# The main program builds two linked lists, which may share their tails.
LIST_HEADS = ("lista", "listb")
LIST_LENGTH = 19
LIST_NODE = Record("cell", (("key", INTEGER), ("weight", REAL)))


@dataclass(frozen=True)
class Skeleton:
    around: Callable[[Node], Node]  # gives the loop with this body
    inner: Scope
    trips: int
    name: str  # of the variable that controls it
    outlives: bool = False  # that variable can be printed afterwards


SKELETONS = Menu[Skeleton]()


def bounds(scope: Scope) -> tuple[Node, Node]:
    """The least and the greatest index: constants, inputs, or the index of an outer loop."""
    room = min(scope.world.size, WORK_LIMIT // scope.repeats)
    if scope.odds(0.25):
        room = min(room, 9)
    first = scope.pick(1, 1, 1, 1, 0, 2, 3, -2)
    lengths = [length for length in LENGTHS if length <= room] + [room, room]
    least, greatest = constant(first), constant(first - 1 + scope.pick_late(lengths))
    if scope.odds(0.2):
        greatest = constant(first - 1 + scope.pick(*lengths))
    inputs = [make.index_value(n) for n in scope.world.inputs if n.high <= room]
    if scope.odds(0.55):
        greatest = make.shifted(scope.pick_late(inputs), scope.pick(0, 0, 0, -1))
    if scope.odds(0.12):
        least = inputs[0]
    outer = [make.index_value(i) for i in scope.indices if -3 <= i.low and i.high <= room]
    if outer and scope.odds(0.5):
        near = make.shifted(scope.pick(*outer), scope.pick(0, 1, -1))
        least, greatest = scope.pick((near, greatest), (least, near))
    return least, greatest


def control_variable(scope: Scope) -> str:
    name = "ijkl"[scope.loops] + scope.frame.suffix
    scope.frame.indices.add(name)
    return name


def for_skeleton(scope: Scope, name: str, least: Node, greatest: Node, index: Index) -> Skeleton:
    template, ends = f"for {name} := $ to $ do\n$", (least, greatest)
    if scope.odds(0.3):
        template, ends = f"for {name} := $ downto $ do\n$", (greatest, least)
    trips = index.high - index.low + 1
    return Skeleton(lambda b: text(template, *ends, b), scope.with_index(index), trips, name)


@SKELETONS.form(20)
def for_loop(scope: Scope) -> Skeleton:
    name, (least, greatest) = control_variable(scope), bounds(scope)
    index = Index(name, least.low, max(least.low, greatest.high))
    return for_skeleton(scope, name, least, greatest, index)


@SKELETONS.form(1.5)
def for_loop_at_an_edge(scope: Scope) -> Skeleton:
    """The index ends where one more step would overflow its type."""
    name, trips = control_variable(scope), max(1, bounds(scope)[1].high)
    zero = scope.pick("", f" + {ZERO}")
    type = scope.pick(INTEGER, INTEGER, *SUBRANGES)
    if type is not INTEGER:
        name = scope.declare("n", type, scope.frame)
    low = scope.pick(max(type.low, -MAXINT), type.high - trips + 1)
    index = Index(name, low, low + trips - 1)
    least, greatest = (text(literal(end) + zero) for end in (index.low, index.high))
    return for_skeleton(scope, name, least, greatest, index)


@SKELETONS.form(0.5)
def for_loop_over_characters(scope: Scope) -> Skeleton:
    name, trips = scope.declare("n", CHAR, scope.frame), max(1, bounds(scope)[1].high)
    low = scope.pick(0, 97, 256 - trips)
    index = Index(f"ord({name})", low, low + trips - 1)
    return for_skeleton(scope, name, text(f"chr({low})"), text(f"chr({index.high})"), index)


def counting(scope: Scope, name: str) -> tuple[Index, Node, Node, str]:
    """A counter's bounds, its first value, the test that it has not passed its last, and its step.
    It may end just short of overflow."""
    step, (least, greatest) = scope.pick(1, 1, 1, 2, 3), bounds(scope)
    sign, relation = scope.pick((1, "<"), (1, "<"), (-1, ">"))
    if scope.odds(0.15):
        farthest = max(0, *(sign * n for end in (least, greatest) for n in (end.low, end.high)))
        offset = sign * (MAXINT - step - farthest)
        least, greatest = (fixed(make.shifted(end, offset)) for end in (least, greatest))
    index = Index(name, min(least.low, greatest.low), max(least.high, greatest.high))
    first, last = (least, greatest) if sign > 0 else (greatest, least)
    tests = [text(f"({name} {relation}= $)", last), text(f"({name} {relation} $)", last)]
    if scope.odds(0.3):
        tests = [text(f"not ($ {relation} {name})", last)]
    advance = f"{name} := {name} {'+' if sign > 0 else '-'} {step}"
    if step == 1 and least.high < greatest.low and scope.odds(0.3):
        return index, fixed(first), text(f"({name} <> $)", fixed(last)), advance
    return index, first, scope.pick(*tests), advance


@SKELETONS.form(6)
def counted_loop(scope: Scope) -> Skeleton:
    """A `while`, a `repeat` or a backward `goto`, which a second condition may end early."""
    name = scope.declare("w", INTEGER)
    index, first, goes_on, advance = counting(scope, name)
    inner, trips = scope.with_index(index), index.high - index.low + 1
    if scope.odds(0.3):
        goes_on = text(f"$ and (({name} mod 8 <> 7) or $)", goes_on, make.condition(inner))
    start = f"{name} := $;\n"
    if scope.odds(0.6):
        template = f"{start}while $ do\nbegin\n$;\n{advance}\nend"
        return Skeleton(lambda b: text(template, first, goes_on, b), inner, trips, name, True)
    if scope.odds(0.6):
        template = f"{start}repeat\n$;\n{advance}\nuntil not ($)"
    else:
        top, middle = scope.declare_label(), scope.declare_label()
        # Entering at the bottom test as well as at the top makes the loop irreducible.
        entry = f"if odd({scope.world.inputs[-1].name}) then\ngoto {middle};\n" * scope.odds(0.5)
        template = f"{start}{entry}{top}:\n$;\n{middle}:\n{advance};\nif $ then\ngoto {top}"
    return Skeleton(lambda b: text(template, first, b, goes_on), inner, trips, name, True)


@SKELETONS.form(1.5)
def list_walk(scope: Scope) -> Skeleton | None:
    if not scope.affords(2 * LIST_LENGTH):
        return None
    name = scope.world.new_name("p")
    scope.frame.variables.append(owned(name, text(f"{name}: link")))
    cell = Variable(f"{name}^", LIST_NODE)
    test = "true" if scope.slips() else scope.pick(f"{name} <> nil", f"{name}^.next <> nil")
    start = f"{name} := {scope.pick(*LIST_HEADS)}"
    template = f"{start};\nwhile {test} do\nbegin\n$;\n{name} := {name}^.next\nend"
    inner = scope.with_variable(cell)
    return Skeleton(lambda b: text(template, b), inner, 2 * LIST_LENGTH, name)


def loop_style(scope: Scope) -> Style:
    return Style(scope.pick(0, 0, 0, 0.15, 0.6), scope.pick(1, 1, 1, 0.9, 0.7, 0.3))


def tangle(scope: Scope) -> list[Node]:
    """A few short statements on one or two arrays, so that everything turns on the subscripts."""
    arrays = [v for v in scope.variables if contains(v.type, lambda t: isinstance(t, Array))]
    type = scope.pick(INTEGER, INTEGER, REAL)
    arrays = [array for array in arrays if contains(array.type, lambda t: t == type)]
    if not arrays:
        return statements(scope).children
    first = scope.pick_late(arrays) if scope.odds(0.5) else scope.pick(*arrays)
    second = scope.pick(*[array for array in arrays if array.type == first.type])
    scope = replace(scope, variables=(first, second), style=Style(0, 0), nesting=make.DEEPEST - 1)

    made = []
    for _ in range(scope.pick(1, 1, 2, 2, 3)):
        target, source = make.place(scope, lambda t: t == type), make.load(scope, type.kind)
        assert target and source, "both arrays hold the type"
        step = text("$ := $ * 3 - $", target.node, source, make.leaf(scope, Kind.INTEGER))
        made.append(text("if $ then\n$", make.condition(scope), step) if scope.odds(0.2) else step)
    return made


def loop_contents(scope: Scope) -> list[Node]:
    contents = tangle(scope) if scope.odds(0.35) else statements(scope).children
    if scope.loops < DEEPEST and scope.affords(4) and scope.odds(0.3):
        return contents * scope.odds(0.3) + [loop(scope)]
    return contents


def loop(scope: Scope) -> Node:
    skeleton = SKELETONS.make(replace(scope, style=Style(0, 1)))
    trips = max(1, skeleton.trips)
    scope.spend(trips)
    around = replace(scope, repeats=trips, style=Style(0, 1))
    companions = [COMPANIONS.make(around) for _ in range(scope.pick(0, 0, 1, 1, 1, 2, 3))]
    exit_label = scope.declare_label() if scope.odds(0.15) else None

    outer, own = skeleton.inner.indices[:-1], skeleton.inner.indices[-1:]
    inner = replace(
        skeleton.inner.knowing(*(c.value for c in companions if c.value)),
        style=loop_style(scope),
        indices=(*outer, *(c.index for c in companions if c.index), *own),
        updates=(*scope.updates, *(c.update for c in companions if not c.start)),
        labels=(*scope.labels, *filter(None, [exit_label])),
        repeats=scope.repeats * trips,
        loops=scope.loops + 1,
        nesting=scope.pick(1, 2, 2, 3),
    )
    inner.style.home = inner
    contents = loop_contents(inner)
    for companion in companions:
        contents.insert(scope.chance.randint(0, len(contents)), companion.update(inner))

    if exit_label and scope.odds(0.5):
        leave = text(f"goto {exit_label}")
        if scope.odds(0.8):
            leave = text("if $ then\n$", make.rare_condition(inner), leave)
        contents.insert(scope.chance.randint(0, len(contents)), leave)

    whole = replace(skeleton.around(body(block(contents))), binds=(skeleton.name,))
    if exit_label:
        whole = text("$;\n$:", whole, exit_label, binds=[exit_label])
    names = [name for companion in companions for name in companion.names]
    names += [skeleton.name] * skeleton.outlives
    results = [text(f"writeln({name})") for name in names if scope.odds(0.85)]
    return block([*(c.start for c in companions if c.start), whole, *results])


@STATEMENTS.form(3, awkward=True)
def inner_loop(scope: Scope) -> Node | None:
    return loop(scope) if scope.loops < DEEPEST and scope.nesting < 3 and scope.affords(4) else None

"""The scalars that travel with a loop: sums, extremes, inductions, cursors and their near misses."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tests.generator import expressions as make
from tests.generator.scope import Index, Menu, Scope
from tests.generator.statements import assignment, branch
from tests.generator.tree import Node, constant, fill, text
from tests.generator.types import BOOLEAN, CHAR, INTEGER, REAL, SUBRANGES, Scalar


@dataclass(frozen=True)
class Companion:
    names: tuple[str, ...]  # printed after the loop
    update: Callable[[Scope], Node]
    start: Node | None = None  # if set, its bounds rest on one update an iteration at most
    value: Node | None = None  # which the whole body may read
    index: Index | None = None  # likewise


# A form's scope is that around the loop, except that `repeats` is the loop's own trip count.
COMPANIONS = Menu[Companion]()


def accumulator(scope: Scope, type: Scalar) -> tuple[str, Node | None]:
    """Mostly a new variable; else one that the body may touch too, even through an alias."""
    shared = [variable.place for variable in scope.variables if variable.type == type]
    if shared and scope.odds(0.2):
        return scope.pick(*shared), None
    name = scope.declare("s", type)
    return name, make.typed(type, name) if scope.odds(0.1) else None


@COMPANIONS.form(5)
def reduction(scope: Scope) -> Companion:
    type = scope.pick(INTEGER, INTEGER, REAL, BOOLEAN)
    name, value = accumulator(scope, type)
    operators = ("and", "or", "<>") if type is BOOLEAN else ("+", "+", "+", "-", "*")
    usual = scope.pick(*operators)

    def update(scope: Scope) -> Node:
        operator = usual if scope.odds(0.9) else scope.pick(*operators)
        term = make.expression(scope, type.kind)
        template = scope.pick(*["{0} {1} $"] * 4, "$ {1} {0}", "({0} {1} $) {1} $")
        terms = [term, make.expression(scope, type.kind)][: template.count("$")]
        return text(f"{name} := {template.format(name, operator)}", *terms)

    return Companion((name,), update, value=value)


@COMPANIONS.form(3)
def extreme(scope: Scope) -> Companion:
    type = scope.pick(INTEGER, INTEGER, REAL, CHAR)
    best, value = accumulator(scope, type)
    extras = [scope.declare("s", INTEGER) for _ in range(scope.pick(0, 1, 1, 2))]

    def update(scope: Scope) -> Node:
        candidate = make.expression(scope, type.kind)
        kept = candidate if scope.odds(0.9) else make.expression(scope, type.kind)
        changes = [text("$ := $", best, kept)]
        for extra in extras:
            where = make.index_value(scope.indices[-1]) if scope.indices else make.integer(scope)
            changes.append(text("$ := $", extra, scope.pick(where, where, make.integer(scope))))
        scope.chance.shuffle(changes)
        sides: list[Node | str] = scope.pick([candidate, best], [best, candidate])
        test = text("$ $ $", sides[0], scope.pick(*make.RELATIONS[:4]), sides[1])
        then = text(";\n".join("$" * len(changes)), *changes)
        if scope.odds(0.2):
            tests = scope.chance.sample([text("($)", test), make.condition(scope)], 2)
            test = text(f"$ {scope.pick('and', 'and', 'or')} $", *tests)
        template = scope.pick(*["if $ then"] * 6, "if not ($) then", "if $ then\nelse")
        return text(template + "\nbegin\n$\nend", test, then)

    return Companion((best, *extras), update, value=value)


@COMPANIONS.form(1.5)
def tally(scope: Scope) -> Companion:
    """A count or a flag, which a condition sets."""
    type, template = scope.pick(
        (INTEGER, "if $ then\n{0} := {0} + 1"),
        (INTEGER, "if $ then\n{0} := {0} + 1\nelse\n{0} := {0} - 2"),
        (INTEGER, "{0} := {0} + ord($)"),
        (BOOLEAN, "if $ then\n{0} := true"),
        (BOOLEAN, "if $ then\n{0} := not {0}"),
    )
    name = scope.declare("s", type)
    value = make.typed(type, name) if scope.odds(0.4) else None
    return Companion((name,), lambda s: text(template.format(name), make.condition(s)), value=value)


@COMPANIONS.form(2)
def last_value(scope: Scope) -> Companion:
    """Where the body reads it before setting it, it holds a value from an earlier iteration."""
    type = scope.pick(INTEGER, INTEGER, REAL, BOOLEAN, CHAR, *SUBRANGES[:2])
    name = scope.declare("s", type)
    value = make.typed(type, name) if scope.odds(0.6) else None
    return Companion((name,), lambda s: text("$ := $", name, make.value_for(s, type)), value=value)


@COMPANIONS.form(1)
def recurrence(scope: Scope) -> Companion:
    type, template = scope.pick(
        (INTEGER, "{0} := ({0} * 31 + $) mod 1000003"),
        (INTEGER, "{0} := {0} * 3 - $"),
        (REAL, "{0} := {0} * 0.5 + $"),
    )
    name = scope.declare("s", type)

    def update(scope: Scope) -> Node:
        return text(template.format(name), make.expression(scope, type.kind))

    return Companion((name,), update, value=fill(type.kind, name))


@COMPANIONS.form(1)
def wide_induction(scope: Scope) -> Companion:
    """Its step may be large enough to wrap, or real, or itself change."""
    type = scope.pick(INTEGER, INTEGER, REAL)
    name = scope.declare("k", type)
    step = make.literal_of(scope, type.kind)
    if type is INTEGER and scope.odds(0.5):
        step = make.index_value(scope.pick(*scope.world.inputs))
    update = text("$ := $ + $", name, name, step)
    return Companion((name,), lambda _: update, value=fill(type.kind, name))


def stepped(scope: Scope, step: Node) -> tuple[Index, Node, Node]:
    """A subscript that moves by at most one step an iteration, its start and its step."""
    name, first = scope.declare("k", INTEGER), scope.pick(0, 1, 1, 5)
    low, high = sorted((first, first + step.low * scope.repeats))
    return Index(name, low, high), text("$ := $", name, first), text("$ := $ + $", name, name, step)


@COMPANIONS.form(2)
def induction(scope: Scope) -> Companion:
    unknown = [make.index_value(n) for n in scope.world.inputs if abs(n.low) <= 3]
    step = scope.pick(*unknown, *map(constant, (1, 1, 2, 3, -1, -2)))
    index, start, update = stepped(scope, step)
    return Companion((index.name,), lambda _: update, start, index=index)


@COMPANIONS.form(2)
def cursor(scope: Scope) -> Companion:
    """It moves only under a condition, so the accesses through it compress or expand."""
    index, start, step = stepped(scope, constant(scope.pick(1, 1, 1, -1, 2)))

    def update(scope: Scope) -> Node:
        inner = scope.with_index(index)
        inner = replace(inner, style=replace(scope.style, home=inner, subscripts={}))
        access = assignment(inner) if scope.odds(0.7) else branch(inner)
        parts = scope.chance.sample([step, access], 2)
        return text("if $ then\nbegin\n$;\n$\nend", make.condition(scope), *parts)

    return Companion((index.name,), update, start, index=index if scope.odds(0.2) else None)

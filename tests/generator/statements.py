"""The statements that are no loops."""

from dataclasses import replace
from itertools import pairwise

from tests.generator import expressions as make
from tests.generator.scope import Index, Menu, Scope, Variable
from tests.generator.tree import Kind, Node, block, body, fill, listing, literal, text
from tests.generator.types import BOOLEAN, INTEGER, REAL, Array, Pointer, Record, Scalar, Type

STATEMENTS = Menu[Node]()
DEEPEST = 4


def statements(scope: Scope, count: int | None = None) -> Node:
    """Now and then a statement sets a temporary, for those after it to read."""
    made = []
    for _ in range(count or scope.pick(1, 1, 1, 2, 2, 3)):
        if scope.odds(0.12):
            type = scope.pick(INTEGER, INTEGER, REAL, BOOLEAN)
            name, value = scope.declare("t", type), make.value_for(scope, type)
            made.append(text("$ := $", name, value))
            scope = scope.knowing(replace(value, parts=(name,)))
        made.append(STATEMENTS.make(scope))
    return block(made)


def branch(scope: Scope) -> Node:
    return body(statements(replace(scope, nesting=scope.nesting + 1)))


def is_plain_scalar(type: Type) -> bool:
    return isinstance(type, Scalar) and type.kind is not Kind.SET


def assignment(scope: Scope) -> Node:
    wanted = make.place(scope, is_plain_scalar, written=True)
    assert wanted and isinstance(wanted.type, Scalar), "every program has scalars"
    target, type = wanted.node, wanted.type
    if type in (INTEGER, REAL) and scope.odds(0.3):
        operator = scope.pick(*"+++-*")
        return text("$ := $ $ $", target, target, operator, make.expression(scope, type.kind))
    return text("$ := $", target, make.value_for(scope, type))


STATEMENTS.form(12)(assignment)


@STATEMENTS.form(6)
def accumulation(scope: Scope) -> Node | None:
    return scope.pick_late(scope.updates)(scope) if scope.updates else None


@STATEMENTS.form(1.5)
def choice(scope: Scope) -> Node | None:
    """A minimum, a maximum or an absolute value, in any of the ways that differ at NaN and -0."""
    type = scope.pick(INTEGER, REAL)
    found = make.place(scope, lambda t: t == type, written=True)
    if not found:
        return None
    a, b = make.operands(replace(scope, nesting=make.DEEPEST - 2), type.kind)
    test = text("$ $ $", a, scope.pick(*make.RELATIONS), b)
    if scope.odds(0.4):
        test, b = text("$ $ 0", a, scope.pick(*make.RELATIONS[:4])), text("-$", a)
    first, second = (text("$ := $", found.node, value) for value in scope.chance.sample([a, b], 2))
    return text("if $ then\n$\nelse\n$", test, first, second)


@STATEMENTS.form(0.7)
def exchange(scope: Scope) -> Node | None:
    type = scope.pick(INTEGER, REAL)
    first, second = (make.place(scope, lambda t: t == type, written=True) for _ in range(2))
    if not (first and second):
        return None
    spare = scope.declare("t", type)
    return text(
        "$ := $;\n$ := $;\n$ := $", spare, first.node, first.node, second.node, second.node, spare
    )


@STATEMENTS.form(1.5, awkward=True)
def whole_assignment(scope: Scope) -> Node | None:
    """Of a set, a record or an array; or of a pointer, which makes an alias."""
    type = scope.pick(*scope.world.types)
    target, source = (make.place(scope, lambda t: t == type, written) for written in (True, False))
    if target and isinstance(type, Scalar):
        return text("$ := $", target.node, make.value_for(scope, type))
    return text("$ := $", target.node, source.node) if target and source else None


@STATEMENTS.form(0.7, awkward=True)
def scratch_copy(scope: Scope) -> Node | None:
    """Works on a copy, in a variable or on the heap, and may copy it back."""
    type = scope.pick(*[t for t in scope.world.types if isinstance(t, Array | Record | Pointer)])
    inner_type = type.target if isinstance(type, Pointer) else type
    source, target = (make.place(scope, lambda t: t == inner_type) for _ in range(2))
    if not (source and target) or scope.nesting >= DEEPEST or not scope.affords(10):
        return None
    name = scope.declare("v", type)
    copy = Variable(f"{name}^" if isinstance(type, Pointer) else name, inner_type)
    inner = replace(scope, variables=(*scope.variables, copy), nesting=scope.nesting + 1)
    back = [text("$ := $", target.node, copy.place)] * scope.odds(0.6)
    work = text("$ := $;\n$", copy.place, source.node, block([statements(inner), *back]))
    template = f"new({name});\n$;\ndispose({name})" if isinstance(type, Pointer) else "$"
    return text(template, work, binds=[name])


@STATEMENTS.form(4)
def conditional(scope: Scope) -> Node | None:
    if scope.nesting >= DEEPEST:
        return None
    if scope.odds(0.5):
        return text("if $ then\n$", make.condition(scope), branch(scope))
    return text("if $ then\n$\nelse\n$", make.condition(scope), branch(scope), branch(scope))


@STATEMENTS.form(1)
def selection(scope: Scope) -> Node | None:
    if scope.nesting >= DEEPEST:
        return None
    low = scope.pick(0, 0, 1, -2, 1000)
    labels = list(range(low, low + scope.pick(2, 3, 4, 7)))
    selector = make.bounded(scope, labels[0], labels[-1])
    if scope.odds(0.5):
        scope.chance.shuffle(labels)
    count = scope.chance.randint(2, min(4, len(labels)))
    cuts = [0, *sorted(scope.chance.sample(range(1, len(labels)), count - 1)), len(labels)]
    arms = [
        text("$:\n$", ", ".join(map(str, labels[start:end])), branch(scope))
        for start, end in pairwise(cuts)
    ]
    return text("case $ of\n$\nend", selector, listing(arms))


@STATEMENTS.form(1.2)
def index_guard(scope: Scope) -> Node | None:
    narrowed = make.narrow_index(scope) if scope.nesting < DEEPEST else None
    return text("if $ then\n$", narrowed[0], branch(narrowed[1])) if narrowed else None


def risk(scope: Scope, name: str, type: Scalar) -> tuple[str, Node | Index]:
    """A test of a variable, and something that would fail where the test does."""
    if type is REAL:
        return scope.pick(
            (f"{name} >= 0", fill(Kind.REAL, f"sqrt({name})")),
            (f"{name} > 0", fill(Kind.REAL, f"ln({name})")),
            (f"{name} <> 0", fill(Kind.REAL, f"(3 / {name})")),
            (f"abs({name}) < 1e9", fill(Kind.INTEGER, f"{scope.pick('round', 'trunc')}({name})")),
        )
    low, high = scope.pick(1, 0, -3), scope.pick(5, scope.world.size)
    dividend = make.leaf(replace(scope, values=(), variables=()), Kind.INTEGER)
    if scope.odds(0.5):
        return f"({name} >= {literal(low)}) and ({name} <= {high})", Index(name, low, high)
    test, operator = scope.pick(("<> 0", "div"), ("> 0", "mod"))
    return f"{name} {test}", fill(Kind.INTEGER, "($ $ $)", dividend, operator, name)


@STATEMENTS.form(1.5)
def value_guard(scope: Scope) -> Node | None:
    if scope.nesting >= DEEPEST:
        return None
    type = scope.pick(INTEGER, INTEGER, REAL)
    name = scope.declare("t", type)
    test, risky = risk(scope, name, type)
    if isinstance(risky, Index):
        inner = scope.with_index(risky)
    else:
        inner = scope.knowing(risky)
    if scope.slips():
        test = f"({test}) or ({name} = 0)"
    value = make.value_for(scope, type)
    return text("$ := $;\nif $ then\n$", name, value, test, branch(inner), binds=[name])


@STATEMENTS.form(0.7)
def with_record(scope: Scope) -> Node | None:
    found = make.place(scope, lambda type: isinstance(type, Record), written=True)
    if not found or not isinstance(found.type, Record) or scope.nesting >= DEEPEST:
        return None
    fields = tuple(Variable(name, type) for name, type in found.type.fields)
    inner = replace(scope, variables=scope.variables + fields)
    return text("with $ do\n$", found.node, branch(inner), binds=[f.place for f in fields])


@STATEMENTS.form(3, awkward=True)
def procedure_call(scope: Scope) -> Node | None:
    routines = [routine for routine in scope.routines if not routine.is_plain]
    return make.call_statement(scope, scope.pick_late(routines)) if routines else None


@STATEMENTS.form(0.8, awkward=True)
def output(scope: Scope) -> Node:
    return text("writeln($)", make.expression(scope, scope.pick(Kind.INTEGER, Kind.REAL)))


@STATEMENTS.form(3, awkward=True)
def jump(scope: Scope) -> Node | None:
    if not scope.labels:
        return None
    return text("if $ then\ngoto $", make.rare_condition(scope), scope.pick_late(scope.labels))


@STATEMENTS.form(0.7, awkward=True)
def jump_target(scope: Scope) -> Node | None:
    if scope.nesting >= DEEPEST:
        return None
    label = scope.declare_label()
    inner = replace(scope, labels=(*scope.labels, label), nesting=scope.nesting + 1)
    skipped = block([statements(inner), jump(inner) or text(""), statements(inner)])
    return text("$;\n$:", skipped, label, binds=[label])

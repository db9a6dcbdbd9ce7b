"""Expressions and the places that they read. Each integer carries its bounds, so a subscript can
be made to fit its array exactly, with no check or guard that would help the compiler."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tests.generator.scope import (
    CALLBACK_PARAMETERS,
    Index,
    Menu,
    Parameter,
    Routine,
    Scope,
    Variable,
)
from tests.generator.tree import MAXINT, Filling, Kind, Node, constant, fill, listing, ranged, text
from tests.generator.types import (
    INTEGER,
    SET_MEMBERS,
    Array,
    Pointer,
    Record,
    Scalar,
    Type,
    contains,
)

DEEPEST = 7
RELATIONS = ("<", "<=", ">", ">=", "=", "<>")
DIVISORS = (1, 2, 2, 3, 4, 5, 7, 8, 10, 16, 255, 256, 641, 65536, 1000003, 2**30, MAXINT)
EDGES = (127, 128, 255, 256, 32767, 32768, 65535, 46341, 2**30, MAXINT - 1, MAXINT)
MOTTO, MOTTO_TEXT = "motto", "Never a wrong answer"  # a string that the program sets once
MENUS = {kind: Menu[Node]() for kind in (Kind.INTEGER, Kind.REAL, Kind.BOOLEAN)}
INTEGERS, REALS, BOOLEANS = MENUS.values()

Wanted = Callable[[Type], bool]


@dataclass(frozen=True)
class Place:
    """A variable or a part of one."""

    node: Node
    type: Type
    is_packed: bool  # it lies in a packed array, and so cannot be a `var` argument


def index_value(index: Index) -> Node:
    return ranged(index.low, index.high, index.name)


def typed(type: Scalar, template: str, *fillings: Filling) -> Node:
    return replace(fill(type.kind, template, *fillings), low=type.low, high=type.high)


def shifted(value: Node, offset: int) -> Node:
    if offset == 0:
        return value
    sign = "+" if offset > 0 else "-"
    return ranged(value.low + offset, value.high + offset, "($ $ $)", value, sign, abs(offset))


def fit(scope: Scope, value: Node, low: int, high: int, offset: int = 0) -> Node:
    """Brings the value within bounds, by the shift nearest to `offset` if any will do."""
    if (low, high) == (INTEGER.low, INTEGER.high):
        return value
    if scope.slips():
        low, high = scope.pick((low - 1, high - 1), (low + 1, high + 1))
        offset = scope.pick(-MAXINT, MAXINT)
    least, greatest = low - value.low, high - value.high
    if -MAXINT <= least <= greatest <= MAXINT:
        return shifted(value, max(least, min(offset, greatest)))
    return shifted(ranged(0, high - low, "($ mod $)", value, high - low + 1), low)


def affine(scope: Scope, index: Index, room: int) -> Node:
    """A multiple of the index, perhaps with an input or another index added."""
    factors = [f for f in (2, 2, 3, 4, -2) if abs(f) * (index.high - index.low) <= room]
    factor = scope.pick(-1, *factors) if scope.odds(0.2) else 1
    value = index_value(index)
    if factor != 1:
        value = product(constant(factor), value)
    if scope.odds(0.4 if len(scope.indices) > 1 else 0.2):
        other = index_value(scope.pick(*scope.indices * 3, *scope.world.inputs))
        if scope.odds(0.25):
            other = product(other, scope.pick(constant(5), index_value(scope.world.inputs[2])))
        mixed = scope.pick(addition, subtraction)(value, other)
        value = mixed if mixed.high - mixed.low <= room else value
    elif scope.odds(0.08):
        step = index_value(scope.pick(*scope.world.inputs))
        triangle = quotient(product(value, shifted(value, 1)), 2)
        curves = [quotient(value, scope.pick(2, 3)), product(value, step), product(value, value)]
        value = scope.pick(triangle, *curves)
    return value


def subscript(scope: Scope, array: Array) -> Node:
    offset = scope.pick(0, 0, 0, 0, 1, -1, 1, -1, 2, -2, 3, -4, 8, -9, 17, MAXINT, -MAXINT)
    if scope.indices and scope.odds(0.85):
        outer = scope.indices[:-1] if isinstance(array.element, Array) and scope.odds(0.7) else ()
        value = affine(scope, scope.pick_late(outer or scope.indices), array.high - array.low)
    elif scope.nesting < DEEPEST and scope.odds(0.6):
        value = expression(replace(scope, nesting=DEEPEST - 1), Kind.INTEGER)
    else:
        value = scope.pick(index_value(scope.pick(*scope.world.inputs)), constant(3))
    return fit(scope, value, array.low, array.high, offset)


def habitual_subscript(scope: Scope, variable: Variable, array: Array) -> Node:
    style, key = scope.style, (variable.place, array)
    if not (style.home and style.is_written[variable.place] and scope.odds(style.loyalty)):
        return subscript(scope, array)
    if key not in style.subscripts:
        style.subscripts[key] = subscript(replace(style.home, nesting=scope.nesting), array)
    return style.subscripts[key]


def choose_variable(scope: Scope, wanted: Wanted, written: bool) -> Variable | None:
    variables = [v for v in scope.variables if contains(v.type, wanted)]
    is_written = scope.style.is_written
    for variable in variables:
        is_written.setdefault(variable.place, scope.odds(0.5))
    if scope.loops and scope.odds(scope.style.loyalty):
        usual = [v for v in variables if is_written[v.place] or not written]
        arrays = [v for v in usual if contains(v.type, lambda t: isinstance(t, Array))]
        steady = [v for v in usual if not is_written[v.place]]
        variables = arrays * 3 + steady or variables
    if not variables:
        return None
    return scope.pick_late(variables) if scope.odds(0.3) else scope.pick(*variables)


def place(scope: Scope, wanted: Wanted, written: bool = False) -> Place | None:
    variable = choose_variable(scope, wanted, written)
    if variable is None:
        return None
    node, type, packed = text(variable.place), variable.type, False
    inner = replace(scope, nesting=scope.nesting + 1)
    while not wanted(type):
        if isinstance(type, Array):
            node = text("$[$]", node, habitual_subscript(inner, variable, type))
            packed, type = type.packed, type.element
        elif isinstance(type, Record):
            name, type = scope.pick(*[f for f in type.fields if contains(f[1], wanted)])
            node = text("$.$", node, name)
        elif isinstance(type, Pointer):
            node, type = text("$^", node), type.target
    return Place(node, type, packed)


def load(scope: Scope, kind: Kind) -> Node | None:
    found = place(scope, lambda type: isinstance(type, Scalar) and type.kind is kind)
    return typed(found.type, "$", found.node) if found and isinstance(found.type, Scalar) else None


def literal_of(scope: Scope, kind: Kind) -> Node:
    if kind is Kind.INTEGER:
        size = scope.pick(*EDGES) if scope.odds(0.08) else scope.chance.randint(0, 12)
        return constant(size * scope.pick(1, 1, 1, -1))
    choices = {
        Kind.REAL: ("0.0", "1.0", "2.0", "0.5", "0.1", "3.0", "(-1.0)", "(-0.0)", "1e-3", "1e16"),
        Kind.BOOLEAN: ("true", "false"),
        Kind.CHAR: ("'a'", "'z'", "' '", "chr(0)", "chr(127)", "chr(128)", "chr(255)"),
        Kind.SET: ("[]", "[1, 3..5]", "[0, 31, 32, 63, 64]", "[7..40]"),
    }
    return fill(kind, scope.pick(*choices[kind]))


def leaf(scope: Scope, kind: Kind) -> Node:
    values = [value for value in scope.values if value.kind is kind]
    if values and scope.odds(0.3):
        return scope.pick_late(values)
    if kind is Kind.INTEGER and scope.odds(0.3):
        return index_value(scope.pick(*scope.indices * 3, *scope.world.inputs[:2]))
    loaded = load(scope, kind) if scope.odds(0.75) and scope.nesting < DEEPEST + 2 else None
    return loaded or literal_of(scope, kind)


def expression(scope: Scope, kind: Kind) -> Node:
    scope = replace(scope, nesting=scope.nesting + 1)
    if scope.nesting > DEEPEST or scope.odds(
        0.1 if kind is Kind.BOOLEAN else scope.world.terseness
    ):
        return leaf(scope, kind)
    if kind is Kind.CHAR and scope.odds(0.3):
        return fill(kind, "$[$]", MOTTO, bounded(scope, 1, len(MOTTO_TEXT)))
    if kind is Kind.CHAR:
        return fill(kind, "chr($)", bounded(scope, 0, 255))
    if kind is Kind.SET:
        member = bounded(scope, 0, SET_MEMBERS - 1)
        return fill(kind, "($ $ [$])", expression(scope, kind), scope.pick(*"++-*"), member)
    return MENUS[kind].make(scope)


def integer(scope: Scope) -> Node:
    return expression(scope, Kind.INTEGER)


def real(scope: Scope) -> Node:
    return expression(scope, Kind.REAL)


def condition(scope: Scope) -> Node:
    return expression(scope, Kind.BOOLEAN)


def rare_condition(scope: Scope) -> Node:
    """One that lets a loop run for a while before it jumps."""
    if scope.odds(0.3):
        return condition(scope)
    modulus = scope.pick(5, 11, 23)
    return fill(Kind.BOOLEAN, "($ mod $ = $)", integer(scope), modulus, scope.pick(2, 4))


def operands(scope: Scope, kind: Kind) -> tuple[Node, Node]:
    """Sometimes equal, or nearly so, which invites a rule that may not hold."""
    left = expression(scope, kind)
    if scope.odds(0.92):
        return left, expression(scope, kind)
    return left, shifted(left, scope.pick(0, 1, -1, MAXINT)) if kind is Kind.INTEGER else left


def bounded(scope: Scope, low: int, high: int) -> Node:
    return fit(scope, integer(scope), low, high)


def value_for(scope: Scope, type: Scalar) -> Node:
    value = expression(scope, type.kind)
    return fit(scope, value, type.low, type.high) if type.kind is Kind.INTEGER else value


def argument(scope: Scope, parameter: Parameter) -> Node | None:
    """Nothing keeps two `var` arguments apart, or from the variables that the callee names."""
    type = parameter.type
    if parameter.mode == "function":
        signature = (CALLBACK_PARAMETERS, INTEGER, 1)
        fitting = [r for r in scope.routines if (r.parameters, r.result, r.work) == signature]
        return text(scope.pick_late(fitting).name) if fitting else None
    if parameter.mode == "value" and isinstance(type, Scalar):
        return value_for(scope, type)

    def conforms(other: Type) -> bool:
        if parameter.mode == "conformant" and isinstance(type, Array) and isinstance(other, Array):
            return other.element == type.element and not other.packed and other.high >= type.high
        return other == type

    found = place(scope, conforms)
    return found.node if found and not found.is_packed else None


def call(scope: Scope, routine: Routine) -> Node | None:
    needed = routine.index
    if needed and not any(
        i.name == needed.name and needed.low <= i.low and i.high <= needed.high
        for i in scope.indices
    ):
        return None
    arguments = [argument(scope, parameter) for parameter in routine.parameters]
    if None in arguments or not scope.affords(routine.work):
        return None
    scope.spend(routine.work)
    # The comment keeps the shrinker from moving the call out of the index's loop.
    note = f" {{ {needed.name} }}" if needed else ""
    return text("$$$", routine.name, listing(filter(None, arguments), "(", ", ", ")"), note)


def call_statement(scope: Scope, routine: Routine) -> Node | None:
    made = call(scope, routine)
    return text("writeln($)", made) if made and routine.result else made


def function_call(scope: Scope, kind: Kind, plain: bool) -> Node | None:
    for routine in scope.chance.sample(scope.routines, len(scope.routines)):
        if routine.result and routine.result.kind is kind and routine.is_plain == plain:
            if made := call(replace(scope, nesting=scope.nesting + 1), routine):
                return typed(routine.result, "$", made)
    return None


def add_calls(kind: Kind) -> None:
    MENUS[kind].form(2)(lambda scope: function_call(scope, kind, True))
    MENUS[kind].form(1, awkward=True)(lambda scope: function_call(scope, kind, False))


for result_kind in MENUS:
    add_calls(result_kind)


def addition(a: Node, b: Node) -> Node:
    return ranged(a.low + b.low, a.high + b.high, "($ + $)", a, b)


def subtraction(a: Node, b: Node) -> Node:
    return ranged(a.low - b.high, a.high - b.low, "($ - $)", a, b)


def product(a: Node, b: Node) -> Node:
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    return ranged(min(corners), max(corners), "($ * $)", a, b)


def quotient(a: Node, divisor: int) -> Node:
    low, high = sorted(int(bound / divisor) for bound in (a.low, a.high))
    return ranged(low, high, "($ div $)", a, divisor)


@INTEGERS.form(10)
def integer_arithmetic(scope: Scope) -> Node:
    return scope.pick(addition, addition, subtraction, product)(*operands(scope, Kind.INTEGER))


@INTEGERS.form(3)
def division_by_constant(scope: Scope) -> Node:
    divisor = scope.pick(*DIVISORS)
    if scope.odds(0.5):
        return ranged(0, divisor - 1, "($ mod $)", integer(scope), divisor)
    return quotient(integer(scope), divisor * scope.pick(1, 1, -1))


@INTEGERS.form(1)
def division(scope: Scope) -> Node:
    operator, low, high = scope.pick(("div", 1, 40), ("div", -9, -1), ("mod", 1, 1000))
    return fill(Kind.INTEGER, "($ $ $)", integer(scope), operator, bounded(scope, low, high))


@INTEGERS.form(1.5)
def integer_function(scope: Scope) -> Node:
    a = integer(scope)
    if scope.odds(0.3):
        return ranged(-a.high, -a.low, "(-$)", a)
    greatest = max(-a.low, a.high)
    return scope.pick(ranged(0, greatest, "abs($)", a), ranged(0, greatest**2, "sqr($)", a))


@INTEGERS.form(1.5)
def ordinal(scope: Scope) -> Node:
    if scope.odds(0.5):
        return ranged(0, 1, "ord($)", condition(scope))
    return ranged(0, 255, "ord($)", expression(scope, Kind.CHAR))


@INTEGERS.form(0.7)
def rounding(scope: Scope) -> Node:
    function, divisor = scope.pick("round", "trunc"), scope.pick(2, 4, 3, -2)
    return ranged(-500, 500, "$($ / $)", function, bounded(scope, -1000, 1000), divisor)


@REALS.form(10)
def real_arithmetic(scope: Scope) -> Node:
    return fill(Kind.REAL, f"($ {scope.pick(*'++-*')} $)", *operands(scope, Kind.REAL))


@REALS.form(2)
def conversion(scope: Scope) -> Node:
    return fill(Kind.REAL, "($ $ $)", integer(scope), scope.pick(*"+-*"), real(scope))


@REALS.form(2)
def real_division(scope: Scope) -> Node:
    if scope.odds(0.5):
        return fill(Kind.REAL, "($ / $)", real(scope), scope.pick("2", "3", "0.1", "(-4)"))
    return fill(Kind.REAL, "($ / (abs($) + 0.25))", real(scope), real(scope))


@REALS.form(1.5)
def real_function(scope: Scope) -> Node:
    return fill(Kind.REAL, scope.pick("abs($)", "sqr($)", "(-$)"), real(scope))


@REALS.form(1)
def library_function(scope: Scope) -> Node:
    function = scope.pick("sqrt", "sqrt", "sin", "cos", "exp", "ln", "arctan")
    return fill(Kind.REAL, "$($ / 16)", function, bounded(scope, 1, 100))


@BOOLEANS.form(10)
def comparison(scope: Scope) -> Node:
    kind = scope.pick(*[Kind.INTEGER] * 6, Kind.REAL, Kind.REAL, Kind.CHAR, Kind.BOOLEAN)
    left, right = operands(scope, kind)
    return fill(Kind.BOOLEAN, "($ $ $)", left, scope.pick(*RELATIONS), right)


@BOOLEANS.form(2)
def parity(scope: Scope) -> Node:
    return fill(
        Kind.BOOLEAN, scope.pick("odd($)", "($ mod 3 = 0)", "($ mod 16 = 5)"), integer(scope)
    )


@BOOLEANS.form(2)
def logic(scope: Scope) -> Node:
    template = scope.pick("($ and $)", "($ or $)", "(not $ and $)", "(not ($ or $))")
    return fill(Kind.BOOLEAN, template, *operands(scope, Kind.BOOLEAN))


@BOOLEANS.form(1)
def constant_membership(scope: Scope) -> Node:
    if scope.odds(0.3):
        return fill(Kind.BOOLEAN, "($ in ['a'..'z', ' '])", expression(scope, Kind.CHAR))
    return fill(Kind.BOOLEAN, "($ in $)", integer(scope), literal_of(scope, Kind.SET))


@BOOLEANS.form(1, awkward=True)
def membership(scope: Scope) -> Node:
    return fill(Kind.BOOLEAN, "($ in $)", integer(scope), expression(scope, Kind.SET))


def narrow_index(scope: Scope) -> tuple[Node, Scope] | None:
    """A test of an index, and a scope whose subscripts are in range only where the test holds."""
    if not scope.indices:
        return None
    index = scope.pick_late(scope.indices)
    limit = scope.chance.randint(index.low, index.high)
    if scope.odds(0.5):
        test, narrower = text("($ <= $)", index.name, limit), replace(index, high=limit)
    else:
        test, narrower = text("($ >= $)", index.name, limit), replace(index, low=limit)
    return test, replace(scope, indices=tuple(narrower if i is index else i for i in scope.indices))


@BOOLEANS.form(1)
def short_circuit(scope: Scope) -> Node | None:
    narrowed = narrow_index(scope)
    if not narrowed:
        return None
    template = scope.pick("($ and $)", "(not $ or $)")
    return fill(Kind.BOOLEAN, template, narrowed[0], condition(narrowed[1]))

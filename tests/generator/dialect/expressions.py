"""Expressions that cannot fail. Each operation has an operand that is no constant, since Free
Pascal refuses a constant expression that overflows."""

from tests.generator.dialect.scope import INTEGER_TYPES, Scope

RELATIONS = ("=", "<>", "<", "<=", ">", ">=")
CASTS = tuple(name for name in INTEGER_TYPES if name not in ("score", "offset"))
WORDS = ("", "a", "Ab", " pad ", "12", "-7", "$1F", "3x", "it''s", "abcabcabc", "Zz" * 40)


def literal(scope: Scope, kind: str) -> str:
    least, greatest = INTEGER_TYPES[kind]
    values = (least + 1, greatest, greatest - 1, 1, 2, 7, scope.chance.randint(least + 1, greatest))
    value = scope.pick(*values)
    return f"({value})" if value < 0 else str(value)


def small(scope: Scope, depth: int) -> str:
    """A position or a count, which may lie a little outside a string."""
    if scope.chance.random() < 0.4:
        return str(scope.chance.randint(-1, 9))
    return f"(byte({integer(scope, depth)}) mod 13 - 2)"


def _operation(scope: Scope, depth: int) -> str:
    operands = [integer(scope, depth), integer(scope, depth)]
    if scope.chance.random() < 0.35:
        operands[scope.pick(0, 1)] = literal(scope, scope.pick(*INTEGER_TYPES))
    return f"({operands[0]} {scope.pick('+', '-', '*', 'and', 'or', 'xor')} {operands[1]})"


def _division(scope: Scope, depth: int) -> str:
    """Neither 0 nor -1 divides. A call keeps Free Pascal from taking a remainder of 64 bits in 32,
    which it wrongly does in `b := (x - y mod 1000003) or 2`."""
    divisor = scope.do_one_of(
        lambda: scope.pick("2", "3", "10", "256", "(-7)", "1000003", "5000000000"),
        lambda: f"{scope.pick(*CASTS)}({integer(scope, depth)} and (-4) or 2)",
    )
    dividend = integer(scope, depth)
    return scope.pick(f"({dividend} div {divisor})", f"whole({dividend} mod {divisor})")


def _shift(scope: Scope, depth: int) -> str:
    count = scope.pick(str(scope.chance.randint(1, 31)), f"({integer(scope, 0)} and 31)")
    return f"({integer(scope, depth)} {scope.pick('shl', 'shr')} {count})"


def _required_function(scope: Scope) -> str:
    name = scope.pick(*scope.integers)
    magnitudes = [] if scope.integers[name] == "qword" else ["abs"]
    return f"{scope.pick('sqr', 'succ', 'pred', *magnitudes)}({name})"


def integer(scope: Scope, depth: int) -> str:
    if depth <= 0 or scope.chance.random() < 0.15:
        return scope.pick(*scope.integers)
    depth -= 1
    functions = scope.integer_functions
    return scope.do_one_of(
        *[lambda: _operation(scope, depth)] * 6,
        *[lambda: _division(scope, depth), lambda: _shift(scope, depth)] * 2,
        lambda: f"({scope.pick('-', 'not ')}{integer(scope, depth)})",
        lambda: f"{scope.pick(*CASTS)}({integer(scope, depth)})",
        lambda: _required_function(scope),
        lambda: f"ord({condition(scope, depth)})",
        lambda: f"length({text_variable(scope)} + {text(scope, depth)})",
        lambda: f"pos({text(scope, depth)}, {text_variable(scope)})",
        lambda: _call(scope, functions, depth) if functions else integer(scope, depth),
    )


def _call(scope: Scope, functions: list[str], depth: int) -> str:
    return f"{scope.pick(*functions)}({integer(scope, depth)}, {text(scope, depth)})"


def condition(scope: Scope, depth: int) -> str:
    relation = scope.pick(*RELATIONS)
    if depth > 0 and scope.chance.random() < 0.3:
        left, right = condition(scope, depth - 1), condition(scope, depth - 1)
        return f"{scope.pick('', 'not ')}({left}) {scope.pick('and', 'or', 'xor')} ({right})"
    return scope.do_one_of(
        *[lambda: f"{integer(scope, depth)} {relation} {integer(scope, depth)}"] * 2,
        lambda: f"{text_variable(scope)} {relation} {text(scope, depth)}",
        lambda: f"odd({integer(scope, depth)})",
        lambda: f"byte({integer(scope, depth)}) in [1, 7, 20..130]",
    )


def character(scope: Scope) -> str:
    return f"chr(97 + byte({integer(scope, 0)}) mod 26)"


def text_variable(scope: Scope) -> str:
    return scope.pick(*scope.strings)


def text(scope: Scope, depth: int) -> str:
    if depth <= 0 or scope.chance.random() < 0.2:
        return scope.pick(text_variable(scope), text_variable(scope), f"'{scope.pick(*WORDS)}'")
    depth -= 1
    functions = scope.string_functions
    return scope.do_one_of(
        *[lambda: f"({text(scope, depth)} + {text(scope, depth)})"] * 3,
        lambda: f"({text_variable(scope)} + {character(scope)})",
        lambda: f"copy({text(scope, depth)} + '<>', {small(scope, depth)}, {small(scope, depth)})",
        lambda: f"concat({text_variable(scope)}, '/', {text(scope, depth)})",
        lambda: f"{scope.pick('trim', 'uppercase', 'ansilowercase')}({text(scope, depth)})",
        lambda: f"inttostr({integer(scope, depth)})",
        lambda: f"stringofchar({character(scope)}, {small(scope, depth)})",
        lambda: _call(scope, functions, depth) if functions else text(scope, depth),
    )

"""The types of a generated program, and the statements that fill and print a variable."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from tests.generator.tree import MAXINT, Kind, literal

SET_MEMBERS = 70
ZERO = "zero"  # a global that is read, so that vpc cannot fold what it is added to


@dataclass(frozen=True)
class Scalar:
    """An `integer` may have narrower bounds too, which the generator keeps and vpc cannot know."""

    name: str
    kind: Kind
    low: int = -MAXINT - 1
    high: int = MAXINT


@dataclass(frozen=True)
class Array:
    name: str
    low: int
    high: int
    element: "Type"
    packed: bool = False


@dataclass(frozen=True)
class Record:
    name: str
    fields: tuple[tuple[str, "Type"], ...]
    overlaid: bool = False  # its two fields are variants, of one type


@dataclass(frozen=True)
class Pointer:
    """Never nil."""

    name: str
    target: "Type"


Type = Scalar | Array | Record | Pointer

INTEGER = Scalar("integer", Kind.INTEGER)
REAL = Scalar("real", Kind.REAL)
BOOLEAN = Scalar("boolean", Kind.BOOLEAN)
CHAR = Scalar("char", Kind.CHAR)
SET = Scalar("members", Kind.SET)
SUBRANGES = (
    Scalar("octet", Kind.INTEGER, 0, 255),
    Scalar("tiny", Kind.INTEGER, -128, 127),
    Scalar("half", Kind.INTEGER, 0, 65535),
    Scalar("modest", Kind.INTEGER, -1000, 1000),
)


def definition(type: Type) -> str:
    match type:
        case Scalar(kind=Kind.SET):
            return f"set of 0..{SET_MEMBERS - 1}"
        case Scalar():
            return f"{type.low}..{type.high}"
        case Array():
            return (
                f"{'packed ' * type.packed}array [{type.low}..{type.high}] of {type.element.name}"
            )
        case Record(overlaid=True):
            first, second = (f"({name}: {part.name})" for name, part in type.fields)
            return f"record case boolean of true: {first}; false: {second} end"
        case Record():
            return f"record {'; '.join(f'{name}: {part.name}' for name, part in type.fields)} end"
        case Pointer():
            return f"^{type.target.name}"


def component_types(type: Type) -> list[Type]:
    match type:
        case Scalar():
            return []
        case Array():
            return [type.element]
        case Record():
            return [part for _, part in type.fields]
        case Pointer():
            return [type.target]


def contains(type: Type, wanted: Callable[[Type], bool]) -> bool:
    return wanted(type) or any(contains(part, wanted) for part in component_types(type))


# Each routine declares these, for the loops that fill and print.
COUNTERS = ("ca", "cb", "cc")


def for_each_scalar(
    place: str, type: Type, action: Callable[[str, Scalar, int], str], create: bool, depth: int = 0
) -> str:
    """A statement that acts on each scalar of a place, given how many counters are running."""
    match type:
        case Scalar():
            return action(place, type, depth)
        case Array():
            counter = COUNTERS[depth]
            inner = for_each_scalar(f"{place}[{counter}]", type.element, action, create, depth + 1)
            return f"for {counter} := {type.low} to {type.high} do\n{inner}"
        case Record():
            fields = [
                for_each_scalar(f"{place}.{name}", part, action, create, depth)
                for name, part in type.fields
            ]
            return "begin\n" + ";\n".join(fields) + "\nend"
        case Pointer():
            target = for_each_scalar(f"{place}^", type.target, action, create, depth)
            return f"begin\nnew({place});\n{target}\nend" if create else target


def initial_value(chance: random.Random, type: Scalar, depth: int) -> str:
    """A small modulus gives ties and repeated subscripts, and a large one hides no wrong lane."""
    terms = [f"{c} * ({c} + {chance.randint(2, 40)})" for c in COUNTERS[:depth]]
    terms += [str(chance.randint(0, 999)), *[ZERO] * (chance.random() < 0.5)]
    noise = f"({' + '.join(terms)})"
    modulus = chance.choice([3, 11, 11, 101, 1009])
    match type.kind:
        case Kind.INTEGER if type.high < MAXINT:
            return f"{literal(type.low)} + {noise} * 37 mod {type.high - type.low + 1}"
        case Kind.INTEGER:
            scale = " * 2000003" if chance.random() < 0.1 else ""
            return f"({noise} mod {modulus} - {modulus // 3}){scale}"
        case Kind.REAL if chance.random() < 0.07:  # infinities, NaNs and zeros of either sign
            return f"({noise} mod 7 - 3) * 1e308 * ({noise} mod 5 - 2)"
        case Kind.REAL:
            return f"({noise} mod {modulus} - {modulus // 3}) / {chance.choice([2, 7, 10])}"
        case Kind.BOOLEAN:
            return f"{noise} mod 7 < {chance.choice([1, 3, 6])}"
        case Kind.CHAR:
            return f"chr({noise} * 7 mod 251)"
    return f"[{noise} mod {SET_MEMBERS}, 3..9]"


def fill_statement(chance: random.Random, place: str, type: Type, depth: int = 0) -> str:
    def assign(scalar: str, type: Scalar, depth: int) -> str:
        return f"{scalar} := {initial_value(chance, type, depth)}"

    return for_each_scalar(place, type, assign, True, depth)


def print_statement(place: str, type: Type) -> str:
    def write(scalar: str, type: Scalar, depth: int) -> str:
        if type.kind is Kind.SET:
            member = COUNTERS[depth]
            return f"for {member} := 0 to {SET_MEMBERS - 1} do\nwrite(ord({member} in {scalar}):1)"
        return f"write({scalar})" if type.kind is Kind.REAL else f"write(' ', ord({scalar}):1)"

    return f"write('{place}');\n{for_each_scalar(place, type, write, False)};\nwriteln"

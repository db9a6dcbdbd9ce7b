"""The variables and functions that a piece of a generated program may use."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

# With the least and the greatest value. Those of `integer` hold in every mode.
INTEGER_TYPES = {
    "shortint": (-(2**7), 2**7 - 1),
    "byte": (0, 2**8 - 1),
    "smallint": (-(2**15), 2**15 - 1),
    "word": (0, 2**16 - 1),
    "integer": (-(2**15), 2**15 - 1),
    "longint": (-(2**31), 2**31 - 1),
    "cardinal": (0, 2**32 - 1),
    "int64": (-(2**63), 2**63 - 1),
    "qword": (0, 2**64 - 1),
    "score": (0, 200),
    "offset": (-1000, 70000),
}
STRING_TYPES = ("string", "shortstring", "ansistring", "tiny", "short")


@dataclass
class Scope:
    chance: random.Random
    integers: dict[str, str] = field(default_factory=dict)  # from a variable to its type
    strings: dict[str, str] = field(default_factory=dict)
    constant: set[str] = field(default_factory=set)  # those that nothing may assign
    # These take an integer and a string and change nothing, so the order of operands is free.
    integer_functions: list[str] = field(default_factory=list)
    string_functions: list[str] = field(default_factory=list)
    loop_depth: int = 0

    def pick(self, *choices: T) -> T:
        return self.chance.choice(choices)

    def do_one_of(self, *makers: Callable[[], str]) -> str:
        return self.pick(*makers)()

    def target(self, variables: dict[str, str]) -> str:
        return self.pick(*(name for name in variables if name not in self.constant))

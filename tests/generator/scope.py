"""What the generator knows at one point of a program, which is what keeps the program legal."""

import itertools
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from tests.generator.tree import Node, owned, text
from tests.generator.types import INTEGER, Array, Scalar, Type, fill_statement

T = TypeVar("T")

# About how often any one statement may run, for each statement of the main program.
WORK_LIMIT = 2500


@dataclass(frozen=True)
class Variable:
    place: str
    type: Type


@dataclass(frozen=True)
class Index:
    """A loop's index or another integer between known bounds, which no statement may assign."""

    name: str
    low: int
    high: int


@dataclass(frozen=True)
class Parameter:
    type: Type
    mode: str  # "value", "var", "conformant", or "function" for one from integer to integer


CALLBACK_PARAMETERS = (Parameter(INTEGER, "value"),)


@dataclass(frozen=True)
class Routine:
    name: str
    parameters: tuple[Parameter, ...]
    result: Scalar | None
    work: int = 1  # about how often its busiest statement runs in one call
    is_plain: bool = False  # it has no loop and no effect
    index: Index | None = None  # a global loop index that it reads


@dataclass
class Frame:
    """The declarations of the program or of one routine."""

    suffix: str  # of the names of its loop indices
    parent: "Frame | None" = None
    is_reentrant: bool = False
    labels: list[Node] = field(default_factory=list)
    variables: list[Node] = field(default_factory=list)
    routines: list[Node] = field(default_factory=list)
    setup: list[Node] = field(default_factory=list)
    indices: set[str] = field(default_factory=set)
    work: int = 1


@dataclass
class World:
    """What the whole program shares."""

    chance: random.Random
    size: int  # the most iterations of a usual loop; each long array has the elements 1..size
    slip_rate: float  # how often a bound or a guard is wrong on purpose
    terseness: float  # the odds that an expression is a leaf
    types: list[Type] = field(default_factory=list)
    inputs: list[Index] = field(default_factory=list)  # read, so vpc does not know them
    numbers: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))

    def new_name(self, stem: str) -> str:
        return f"{stem}{next(self.numbers)}"


@dataclass
class Style:
    """The leanings of one loop or routine.

    With even odds everywhere, each loop would hold something that stops every pass. So a style
    gives up most awkward forms altogether, and mostly keeps to one subscript for each array that
    it writes.
    """

    awkwardness: float  # the odds that it allows a given awkward form
    loyalty: float  # the odds that an access keeps to the habits below
    home: "Scope | None" = None  # the top of the loop's body, where habits are formed
    tastes: dict[object, float] = field(default_factory=dict)
    is_written: dict[str, bool] = field(default_factory=dict)
    subscripts: dict[tuple[str, Array], Node] = field(default_factory=dict)


@dataclass(frozen=True)
class Scope:
    world: World
    frame: Frame
    style: Style
    variables: tuple[Variable, ...] = ()  # to read and write
    values: tuple[Node, ...] = ()  # expressions that are safe here, the newest last
    indices: tuple[Index, ...] = ()  # the innermost last
    routines: tuple[Routine, ...] = ()
    labels: tuple[str, ...] = ()  # all lie ahead
    updates: tuple[Callable[["Scope"], Node], ...] = ()  # of the enclosing loops' accumulators
    repeats: int = 1  # how often this point may be reached
    loops: int = 0
    nesting: int = 0

    @property
    def chance(self) -> random.Random:
        return self.world.chance

    def odds(self, probability: float) -> bool:
        return self.chance.random() < probability

    def pick(self, *choices: T) -> T:
        return self.chance.choice(choices)

    def pick_late(self, choices: Sequence[T]) -> T:
        """Favours the last ones."""
        return choices[-1] if self.odds(0.6) else self.chance.choice(choices[-4:])

    def slips(self) -> bool:
        """Whether to get a bound or a guard wrong on purpose."""
        return self.odds(self.world.slip_rate)

    def knowing(self, *values: Node) -> "Scope":
        return replace(self, values=self.values + values)

    def with_index(self, index: Index) -> "Scope":
        return replace(self, indices=(*self.indices, index))

    def with_variable(self, variable: Variable) -> "Scope":
        return replace(self, variables=(*self.variables, variable))

    def with_routine(self, routine: Routine) -> "Scope":
        return replace(self, routines=(*self.routines, routine))

    def declare(self, stem: str, type: Type, frame: Frame | None = None) -> str:
        """A variable that no other statement knows of. Like a Pascal programmer, it often takes a
        global where a local would do."""
        if frame is None:
            frame = self.frame
            while frame.parent and not frame.is_reentrant and self.odds(0.3):
                frame = frame.parent
        name = self.world.new_name(stem)
        frame.variables.append(owned(name, text("$: $", name, type.name)))
        frame.setup.append(owned(name, text(fill_statement(self.chance, name, type))))
        return name

    def declare_label(self) -> str:
        label = str(9000 + next(self.world.numbers))
        self.frame.labels.append(owned(label, text(label)))
        return label

    def affords(self, work: int) -> bool:
        """Whether something that repeats `work` times may stand here."""
        return self.repeats * work <= WORK_LIMIT * (10 if self.repeats == 1 else 1)

    def spend(self, work: int) -> None:
        self.frame.work = max(self.frame.work, self.repeats * work)


Form = Callable[[Scope], T | None]


class Menu(Generic[T]):
    """The forms of one construct. A form gives None where it does not apply."""

    def __init__(self) -> None:
        self.forms: list[tuple[Form[T], float, bool]] = []

    def form(self, weight: float, awkward: bool = False) -> Callable[[Form[T]], Form[T]]:
        def register(form: Form[T]) -> Form[T]:
            self.forms.append((form, weight, awkward))
            return form

        return register

    def make(self, scope: Scope) -> T:
        tastes = scope.style.tastes
        for form, weight, awkward in self.forms:
            if form not in tastes:
                allowed = not awkward or scope.odds(scope.style.awkwardness)
                tastes[form] = weight * scope.pick(0.2, 1, 1, 3) * allowed
        forms = [form for form, _, _ in self.forms]
        while True:
            made = scope.chance.choices(forms, [tastes[form] for form in forms])[0](scope)
            if made is not None:
                return made

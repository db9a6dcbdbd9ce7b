"""Kernels: procedures with arrays of their own, whose loops have one of the shapes that a method
looks for, or just miss it. The general loops reach those shapes too seldom."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tests.generator import expressions as make
from tests.generator.routines import declarations
from tests.generator.scope import Frame, Scope, Style
from tests.generator.tree import Kind, Node, block, body, fill, listing, owned, text
from tests.generator.types import (
    INTEGER,
    REAL,
    ZERO,
    Array,
    Scalar,
    Type,
    print_statement,
)


@dataclass
class Kernel:
    scope: Scope  # in the procedure
    outside: Scope
    by_reference: bool  # its arrays are parameters, and some may be one array
    secrecy: float  # the odds that vpc cannot know a number
    parameters: list[str] = field(default_factory=list)
    arguments: list[tuple[str, Type]] = field(default_factory=list)
    results: list[Node] = field(default_factory=list)  # statements that print

    def array_type(self, element: Type, *bounds: tuple[int, int]) -> Type:
        for low, high in reversed(bounds):
            element = Array(self.scope.world.new_name("row"), low, high, element)
            self.scope.world.types.append(element)
        return element

    def array(self, type: Type) -> str:
        alike = [name for name, other in self.arguments if other is type]
        if alike and self.by_reference and self.scope.odds(0.25):
            name = self.scope.pick(*alike)
        else:
            name = self.outside.declare("a", type)
        self.arguments.append((name, type))
        if self.by_reference:
            name = self.scope.world.new_name("x")
            self.parameters.append(f"var {name}: {type.name}")
        self.results.append(owned(name, text(print_statement(name, type))))
        return name

    def local(self, stem: str, type: Scalar = INTEGER) -> str:
        return self.scope.declare(stem, type, self.scope.frame)

    def result(self, type: Scalar = INTEGER) -> str:
        name = self.local("s", type)
        self.results.append(owned(name, text(f"writeln({name})")))
        return name

    def number(self, value: int) -> str:
        return f"({value} + {ZERO})" if self.scope.odds(self.secrecy) else f"({value})"

    def dares(self) -> bool:
        """Whether to leave out what would prevent a run-time error."""
        return self.scope.world.slip_rate > 0 and self.scope.odds(0.2)

    def integer(self, terms: list[str]) -> Node:
        scope, first, second = self.scope, *self.scope.chance.choices(terms, k=2)
        if self.dares():
            return fill(Kind.INTEGER, f"(1000 div ({first} mod 23 - 4))")
        if scope.odds(0.25):
            other = make.integer(scope.knowing(make.typed(INTEGER, second)))
            return fill(Kind.INTEGER, f"({first} + $)", other)
        template = scope.pick("{}", "({} * 3 + {})", "({} - {})", "(sqr({}) mod 17 + {} div 3)")
        return fill(Kind.INTEGER, template.format(first, second))

    def real(self, terms: list[str]) -> Node:
        templates = ("($ * 0.1)", "sqrt(abs($ * 0.5))", "(1 / (sqr($ * 0.5) + 1))", "sin($)")
        return fill(Kind.REAL, self.scope.pick(*templates), self.integer(terms))

    def test(self, terms: list[str], moduli: tuple[int, ...] = (2, 3, 5)) -> Node:
        return fill(Kind.BOOLEAN, "($ mod $ = 1)", self.integer(terms), self.scope.pick(*moduli))

    def rare_test(self, terms: list[str]) -> Node:
        return self.test(terms, (7, 23, 59, 211))

    def summary(self, terms: list[str]) -> Node:
        """A sum, a count, a last value, a maximum with its position, or a recurrence."""
        scope, value = self.scope, self.integer(terms)
        if scope.odds(0.2):
            return text("{0} := {0} + $".format(self.result(REAL)), self.real(terms))
        name = self.result()
        if scope.odds(0.2):
            changes = f"{name} := $;\n{self.result()} := {scope.pick(*terms)}"
            return text(
                f"if $ {scope.pick('>', '<=')} {name} then\nbegin\n{changes}\nend", value, value
            )
        if scope.odds(0.2):
            terms.append(name)
            return text(f"{name} := {name} + {scope.pick(1, 3)}")
        template = scope.pick("{0} := {0} + $", "{0} := {0} + $", "{0} := $", "{0} := {0} * 3 + $")
        return text(template.format(name), value)

    def step(self, places: list[str], terms: list[str]) -> Node:
        scope = self.scope
        if scope.odds(0.2):
            test, then = self.test(terms), body(self.work(places, terms, 1))
            if scope.odds(0.5):
                return text("if $ then\nbegin\n$\nend", test, then)
            return text("if $ then\nbegin\n$\nend\nelse\n$", test, then, self.step(places, terms))
        if scope.odds(0.05):
            arms = [body(self.work(places, terms, 1)) for _ in range(2)]
            template = f"case $ mod {40 if self.dares() else 39} of\n0, 2:\n$;\n1:\n$;\n$:\nend"
            return text(template, self.integer(terms), *arms, ", ".join(map(str, range(3, 39))))
        if places and scope.odds(0.65):
            return text(f"{scope.pick(*places)} := $", self.integer(terms))
        return self.summary(terms)

    def work(self, places: list[str], terms: list[str], count: int | None = None) -> Node:
        """Statements that store to the places and compute from the terms, all of them integers."""
        terms = list(terms)
        return block([self.step(places, terms) for _ in range(count or self.scope.pick(1, 2, 3))])


Shape = Callable[[Kernel], Node]


def kernel_calls(outside: Scope, shape: Shape) -> Node:
    """Declares a kernel, and returns the statements that call it."""
    name = outside.world.new_name("kernel")
    frame = Frame("", outside.frame)
    plain = tuple(routine for routine in outside.routines if routine.is_plain and not routine.index)
    scope = Scope(outside.world, frame, Style(0, 1), routines=plain, nesting=make.DEEPEST - 3)
    kernel = Kernel(scope, outside, by_reference=outside.odds(0.3), secrecy=outside.pick(0, 0.5, 1))
    code = shape(kernel)

    heading, call = name, name
    if kernel.parameters:
        heading += f"({'; '.join(kernel.parameters)})"
        call += f"({', '.join(argument for argument, _ in kernel.arguments)})"
    contents = listing([*frame.setup, block([code]), *kernel.results])
    procedure = text(f"procedure {heading};\n$$begin\n$\nend", *declarations(frame), contents)
    outside.frame.routines.append(owned(name, procedure))
    return block([text(call) for _ in range(outside.pick(1, 1, 2))])

"""Kernels for early exits, `while-split` and outer loops."""

from dataclasses import dataclass

from tests.generator.kernels import Kernel
from tests.generator.loops import LIST_HEADS
from tests.generator.tree import MAXINT, Node, block, body, owned, text
from tests.generator.types import CHAR, INTEGER, REAL, Scalar

CODE = Scalar("octet", INTEGER.kind, 0, 255)


@dataclass(frozen=True)
class Rows:
    """Three arrays of integers, with one spare element beyond `first` and `last`."""

    names: list[str]
    first: int
    last: int

    def at(self, index: str) -> list[str]:
        return [f"{name}[{index}]" for name in self.names]


def rows(kernel: Kernel) -> Rows:
    scope = kernel.scope
    length = scope.pick(5, 9, 10, 30, 70, 70, 300)
    first = scope.pick(1, 1, 1, -20, MAXINT - length - 1, 2 - MAXINT)
    type = kernel.array_type(INTEGER, (first - 1, first + length))
    return Rows([kernel.array(type) for _ in range(3)], first, first + length - 1)


def uses(kernel: Kernel, data: Rows, index: str) -> tuple[list[str], list[str]]:
    """Places and terms. Mostly the first array, which decides the exits, is only read."""
    scope = kernel.scope
    places, terms = data.at(index)[1:], [*data.at(index), index]
    if scope.odds(0.25):
        places.append(scope.pick(*data.at(index + scope.pick("", " + 1", " - 1"))))
    if scope.odds(0.2):
        terms.append(scope.pick(*data.at(index + scope.pick(" + 1", " - 1"))))
    return places, terms


def span(kernel: Kernel, data: Rows) -> tuple[str, str, str]:
    """The first index, the last, and the sign of the step. The span may be empty, or too long."""
    scope = kernel.scope
    room = data.last - data.first
    low = data.first + scope.pick(0, 0, 0, 1, room // 2)
    high = data.last - scope.pick(0, 0, 0, 0, 1, room // 3, room)
    if kernel.dares() and abs(high) < 1000:
        low, high = scope.pick((low - 9, high), (low, high + 9))
    ends = kernel.number(low), kernel.number(high)
    return (*ends, "+") if scope.odds(0.7) else (ends[1], ends[0], "-")


def counted(kernel: Kernel, data: Rows, index: str, contents: Node) -> Node:
    first, last, sign = span(kernel, data)
    direction = "to" if sign == "+" else "downto"
    return text(f"for {index} := {first} {direction} {last} do\n$", body(contents), binds=[index])


def with_exits(kernel: Kernel, contents: Node, terms: list[str], label: str) -> Node:
    """Puts exits among the statements, some of them with a last action."""
    parts = contents.children
    for _ in range(kernel.scope.pick(1, 1, 2, 3)):
        action = kernel.work([], terms, 1) if kernel.scope.odds(0.5) else block([])
        leave = body(block([action, text(f"goto {label}")]))
        parts.insert(
            kernel.scope.chance.randint(0, len(parts)),
            text("if $ then\n$", kernel.rare_test(terms), leave),
        )
    return block(parts)


def sentinel(kernel: Kernel, place: str, value: str) -> Node:
    return text("" if kernel.dares() else f"{place} := {value};\n")


def exit_terms(kernel: Kernel, data: Rows, index: str) -> list[str]:
    own, length = data.at(index)[0], data.last - data.first + 1
    gathered = data.at(f"({data.first}) + {own} mod {length}")[kernel.scope.pick(0, 1)]
    return [own, own, kernel.scope.pick(index, own, gathered, data.at(index)[2])]


def loop_with_exits(kernel: Kernel) -> Node:
    data, index, label = rows(kernel), kernel.local("i"), kernel.scope.declare_label()
    work = kernel.work(*uses(kernel, data, index))
    contents = with_exits(kernel, work, exit_terms(kernel, data, index), label)
    return text(f"$;\n{label}:", counted(kernel, data, index, contents), binds=[label])


def search(kernel: Kernel) -> Node:
    scope, data, index = kernel.scope, rows(kernel), kernel.result()
    first, last, sign = span(kernel, data)
    work = kernel.work(*uses(kernel, data, index)) if scope.odds(0.6) else block([])
    found, label = kernel.rare_test(exit_terms(kernel, data, index)), scope.declare_label()
    if scope.odds(0.3):
        work = with_exits(kernel, work, exit_terms(kernel, data, index), label)
    within = f"({index} {'<=' if sign == '+' else '>='} {last})"
    advance = f"{index} := {index} {sign} {scope.pick(1, 1, 1, 2)}"
    template = scope.pick(
        f"while {within} and not $ do\nbegin\n$;\n{advance}\nend",
        f"if {within} and not $ then\nrepeat\n$;\n{advance}\nuntil not {within} or $",
    )
    fillings = [found, work, found][: template.count("$")]
    return text(f"{index} := {first};\n{template};\n{label}:", *fillings, binds=[label, index])


def scan(kernel: Kernel) -> Node:
    """Only a sentinel ends it, and that may be the array's very last element."""
    scope, index = kernel.scope, kernel.result()
    length = scope.pick(9, 40, 100, 300)
    element = scope.pick(CHAR, CHAR, CODE)
    type = kernel.array_type(element, (1, length))
    source, other = (f"{kernel.array(type)}[{index}]" for _ in range(2))
    end = scope.pick(length, length, length - 1, length // 2, 1)
    mark = "chr(255)" if element is CHAR else "255"
    start = sentinel(kernel, source.replace(f"[{index}]", f"[{kernel.number(end)}]"), mark)
    goes_on = f"({source} <> {mark})" + scope.pick(
        "", "", f" and ({source} <> {other})", f" and not (ord({source}) in [3, 9..12])"
    )
    work = kernel.work([], [f"ord({source})", index], 1).children * scope.pick(0, 1)
    work += [text(f"{other} := {source}")] * scope.odds(0.3)
    template = f"${index} := 1;\nwhile {goes_on} do\nbegin\n$;\n{index} := {index} + 1\nend"
    return text(template, start, block(work), binds=[index])


def recurrence(kernel: Kernel) -> tuple[str, str, str, str]:
    """A value's start, the test that it goes on, its step, and a term made from it."""
    scope = kernel.scope
    if scope.odds(0.4):
        x = kernel.result(REAL)
        limit, factor = scope.pick(0.5, 3.0, 900.0), scope.pick(1.01, 1.3)
        return f"{x} := 1", f"({x} < {limit})", f"{x} := {x} * {factor}", f"trunc({x} * 9)"
    x = kernel.result()
    step = scope.pick(
        f"{x} := ({x} * 21 + 7) mod 1000",
        f"if odd({x}) then\n{x} := 3 * {x} + 1\nelse\n{x} := {x} div 2",
    )
    return f"{x} := {kernel.number(scope.pick(1, 6, 27, 97))}", f"({x} <> 1)", step, x


def ended_by_recurrence(kernel: Kernel) -> Node:
    scope, data, index = kernel.scope, rows(kernel), kernel.result()
    start, goes_on, step, term = recurrence(kernel)
    places, terms = uses(kernel, data, index)
    parts = [kernel.work(places, [*terms, term, term]), text(step)]
    scope.chance.shuffle(parts)
    if scope.odds(0.3):
        label, own = scope.declare_label(), kernel.local("i")
        leave = text(f"if not {goes_on} then\ngoto {label}")
        parts.insert(scope.pick(0, 1, 2), leave)
        loop = counted(kernel, data, own, block([text(f"{index} := {own};\n$", block(parts))]))
        return text(f"{start};\n$;\n{label}:", loop, binds=[label, index])

    if not kernel.dares():
        goes_on = f"({index} <= {kernel.number(data.last)}) and {goes_on}"
    test = text(goes_on)
    if scope.odds(0.3):
        test = text("$ and not $", test, kernel.rare_test(exit_terms(kernel, data, index)))
    opening, advance = f"{start};\n{index} := {data.first};\n", f"{index} := {index} + 1"
    if scope.odds(0.3):
        template = f"{opening}repeat\n$;\n$;\n{advance}\nuntil not ($)"
        return text(template, *parts, test, binds=[index])
    return text(f"{opening}while $ do\nbegin\n$;\n$;\n{advance}\nend", test, *parts, binds=[index])


def chase(kernel: Kernel) -> Node:
    """Follows subscripts that are data, and may come to one element several times."""
    scope, data, index, count = kernel.scope, rows(kernel), kernel.result(), kernel.result()
    length = data.last - data.first + 1 + 5 * (kernel.dares() and data.last < 1000)
    step = f"{index} := ({data.first}) + ({data.at(index)[0]} + {count}) mod {length}"
    start = f"{index} := {data.first};\n{count} := 0"
    test = f"({count} < {scope.pick(7, 300)}) and ({index} <> {data.last})"
    template = f"{start};\nwhile {test} do\nbegin\n$;\n{step};\n{count} := {count} + 1\nend"
    places, terms = uses(kernel, data, index)
    return text(template, kernel.work(places * scope.pick(0, 1), terms), binds=[index])


def list_walk(kernel: Kernel) -> Node:
    scope, node = kernel.scope, kernel.scope.world.new_name("p")
    scope.frame.variables.append(owned(node, text(f"{node}: link")))
    key, test = f"{node}^.key", f"({node} <> nil)"
    places, terms = [key], [key]
    if scope.odds(0.4):
        test = test if kernel.dares() else f"({node}^.next <> nil)"
        scope.pick(places, terms).append(f"{node}^.next^.key")
    if scope.odds(0.2):
        scope.pick(places, terms).append(f"{scope.pick(*LIST_HEADS)}^.next^.key")
    goes_on = text("true" if kernel.dares() else test)
    if scope.odds(0.3):
        goes_on = text("$ and not $", goes_on, kernel.rare_test(terms))
    weighing = text(f"{node}^.weight := {node}^.weight + $", kernel.real(terms))
    work = block([kernel.work(places * scope.pick(0, 1, 1), terms), weighing])
    start = f"{node} := {scope.pick(*LIST_HEADS)}"
    advance = f"{node} := {node}^.next"
    if kernel.dares():
        advance = f"case {key} mod 5 of\n0, 1:\n{advance};\n2, 3:\n{advance}^.next\nend"
    template = f"{start};\nwhile $ do\nbegin\n$;\n{advance}\nend"
    return text(template, goes_on, work, binds=[node])


def uneven_loop(kernel: Kernel, data: Rows, index: str, depth: int = 1) -> tuple[Node, str]:
    """A loop whose trips depend on the outer index, and the variable that takes its result."""
    scope, own, total = kernel.scope, kernel.local("j"), kernel.local("t")
    seed = f"{scope.pick(index, data.at(index)[0])} mod {scope.pick(3, 9, 20)}"
    terms = [own, own, total, data.at(index)[0], data.at(f"({data.first}) + {own} mod 5")[0]]
    parts = [text(f"{total} := {total} + $", kernel.integer(terms))]
    if scope.odds(0.3):
        places, outer_terms = uses(kernel, data, index)
        parts.append(kernel.work(places, terms + outer_terms, 1))
    if depth < 3 and scope.odds(0.2):
        inner, result = uneven_loop(kernel, data, index, depth + 1)
        parts.append(text(f"$;\n{total} := {total} - {result}", inner))
    contents, label = block(parts), scope.declare_label()
    if scope.odds(0.3):
        leave = text(f"if $ then\ngoto {label}", kernel.test(terms, (3, 7)))
        contents = block(scope.chance.sample([contents, leave], 2))
    template = scope.pick(
        f"for {own} := 1 to {seed} do\nbegin\n$\nend",
        f"for {own} := {seed} downto 2 do\nbegin\n$\nend",
        f"for {own} := 1 to {kernel.number(scope.pick(0, 3, 6))} do\nbegin\n$\nend",
        f"for {own} := {MAXINT} - {seed} to {MAXINT} do\nbegin\n$\nend",
        f"{own} := {seed} * 77;\nwhile {own} > 0 do\nbegin\n$;\n{own} := {own} div 2\nend",
        f"{own} := {seed};\nrepeat\n$;\n{own} := {own} * 2 + 1\nuntil {own} > 50",
    )
    loop = text(f"{template};\n{label}:", contents, binds=[own, label])
    if scope.odds(0.2):
        loop = text("if $ then\nbegin\n$\nend", kernel.test([index, data.at(index)[0]]), loop)
    return text(f"{total} := 0;\n$" if scope.odds(0.93) else "$", loop), total


def outer_loop(kernel: Kernel) -> Node:
    scope, data, index = kernel.scope, rows(kernel), kernel.local("i")
    places, terms = uses(kernel, data, index)
    parts = [kernel.work(places, terms, 1)] * scope.odds(0.2)
    for _ in range(scope.pick(1, 1, 2)):
        loop, total = uneven_loop(kernel, data, index)
        parts += [loop, text(f"{scope.pick(*places)} := {total}")]
        terms.append(total)
    parts += [kernel.work(places, terms)] * scope.odds(0.5)
    if scope.odds(0.8):
        return counted(kernel, data, index, block(parts))
    label = scope.declare_label()
    contents = with_exits(kernel, block(parts), exit_terms(kernel, data, index), label)
    return text(f"$;\n{label}:", counted(kernel, data, index, contents), binds=[label])


def printing_loop(kernel: Kernel) -> Node:
    scope, data, index = kernel.scope, rows(kernel), kernel.local("i")
    places, terms = uses(kernel, data, index)
    parts = [text("write('<')")] * scope.odds(0.3)
    if scope.odds(0.6):
        loop, total = uneven_loop(kernel, data, index)
        parts.append(loop)
        terms = [*terms, total, total, total]
    value = kernel.local("t", REAL)
    parts.append(
        text(f"{value} := 0;\nif $ then\n{value} := $", *[kernel.test(terms), kernel.real(terms)])
    )
    output = [
        text("write($)", kernel.integer(terms)),
        text(f"writeln({value})"),
        text("if $ then\nwriteln($)", kernel.test(terms), kernel.real(terms)),
        kernel.work(places, terms, 1),
    ]
    parts += [*scope.chance.sample(output, scope.pick(1, 2, 3)), text("writeln($)", terms[-1])]
    return counted(kernel, data, index, block(parts))


WHILE_SHAPES = (
    *(loop_with_exits, search, scan, ended_by_recurrence, ended_by_recurrence, chase, list_walk),
    *(outer_loop, outer_loop, printing_loop, printing_loop),
)

"""A generated program as a tree of text, with just enough structure to shrink it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

MAXINT = 2**31 - 1
WORD = re.compile(r"\w+")


class Kind(Enum):
    INTEGER = auto()
    REAL = auto()
    BOOLEAN = auto()
    CHAR = auto()
    SET = auto()
    BLOCK = auto()  # statements, any of which may be deleted
    BODY = auto()  # one block, between `begin` and `end` if it needs them
    LIST = auto()  # items that go only with their owners; nothing at all if none is left
    TEXT = auto()


@dataclass(frozen=True, eq=False)
class Node:
    kind: Kind
    parts: tuple["Node | str", ...]
    low: int = -MAXINT - 1  # an integer's least value
    high: int = MAXINT
    binds: tuple[str, ...] = ()  # names that have no meaning outside it
    owner: str | None = None  # it declares, sets or prints this name, and goes if that is unused
    joint: tuple[str, str, str] = ("", "", "")  # what comes before, between and after the parts

    @property
    def children(self) -> list["Node"]:
        return [part for part in self.parts if isinstance(part, Node)]


Filling = Node | str | int


def literal(number: int) -> str:
    return f"({number})" if number < 0 else str(number)


def fill(kind: Kind, template: str, *fillings: Filling) -> Node:
    """Puts the fillings in place of the template's dollar signs."""
    first, *pieces = template.split("$")
    parts: list[Node | str] = [first]
    for filling, piece in zip(fillings, pieces, strict=True):
        parts += [literal(filling) if isinstance(filling, int) else filling, piece]
    return Node(kind, tuple(parts))


def text(template: str, *fillings: Filling, binds: Iterable[str] = ()) -> Node:
    return replace(fill(Kind.TEXT, template, *fillings), binds=tuple(binds))


def ranged(low: int, high: int, template: str, *fillings: Filling) -> Node:
    """An integer between two bounds. If they overflow it may wrap, and so be anything."""
    node = fill(Kind.INTEGER, template, *fillings)
    return replace(node, low=low, high=high) if -MAXINT <= low and high <= MAXINT else node


def constant(number: int) -> Node:
    return ranged(number, number, "$", number)


def fixed(node: Node) -> Node:
    """The same, but the shrinker cannot alter it."""
    return replace(node, kind=Kind.TEXT, parts=(flat_text(node),))


def block(statements: Iterable[Node]) -> Node:
    return Node(Kind.BLOCK, tuple(statements), joint=("", ";\n", ""))


def body(statements: Node) -> Node:
    return Node(Kind.BODY, (statements,))


def listing(items: Iterable[Node], before: str = "", between: str = ";\n", after: str = "") -> Node:
    return Node(Kind.LIST, tuple(items), joint=(before, between, after))


def owned(name: str, node: Node) -> Node:
    return replace(node, owner=name)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from walk(child)


def names_in(node: Node) -> set[str]:
    return set(WORD.findall(flat_text(node)))


def rebuild(node: Node, change: Callable[[Node], Node | None]) -> Node:
    """Applies `change` to each node below, outermost first. None deletes the node."""
    parts: list[Node | str] = []
    for part in node.parts:
        new = part if isinstance(part, str) else change(part)
        if new is not None:
            parts.append(rebuild(new, change) if new is part and isinstance(new, Node) else new)
    unchanged = len(parts) == len(node.parts) and all(a is b for a, b in zip(parts, node.parts))
    return node if unchanged else replace(node, parts=tuple(parts))


def prune(program: Node) -> Node:
    """Drops whatever belongs to a name that the rest of the program does not use."""
    used: set[str | None] = {None}
    while True:
        pruned = rebuild(program, lambda node: node if node.owner in used else None)
        names = names_in(pruned)
        if names <= used:
            return pruned
        used |= names


def flat_text(node: Node) -> str:
    pieces = [part if isinstance(part, str) else flat_text(part) for part in node.parts]
    before, between, after = node.joint
    joined = between.join(piece for piece in pieces if piece)
    if node.kind is Kind.BODY and ("\n" in joined or not joined):
        return f"begin\n{joined}\nend"
    return f"{before}{joined}{after}" if joined else ""


def source_text(program: Node) -> str:
    lines, depth, hanging = [], 0, False
    for line in filter(None, flat_text(program).split("\n")):
        depth -= bool(re.match(r"(end|until)\b", line))
        opens = re.match(r"(begin|repeat|case)\b", line)
        lines.append("  " * (depth + (hanging and not opens)) + line + "\n")
        depth += bool(opens)
        hanging = line.endswith((" then", " do", "else", ":"))
    return "".join(lines)

"""Makes a failing program, and the options that it fails under, as small as it can."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from tests.generator.program import Program
from tests.generator.tree import Kind, Node, block, fill, flat_text, names_in, prune, rebuild, walk
from tests.generator.trials import split_passes
from tests.runner.compiler import Flags

SIMPLEST = {
    Kind.INTEGER: ("1", "0"),
    Kind.REAL: ("1.0",),
    Kind.BOOLEAN: ("true", "false"),
    Kind.CHAR: ("'a'",),
    Kind.SET: ("[]",),
}

Fails = Callable[[Program, Flags], bool]


def nearest(node: Node, kind: Kind, bound: tuple[str, ...] = ()) -> Iterator[Node]:
    """The outermost nodes of a kind below this one that can stand in its place."""
    bound += node.binds
    for child in node.children:
        if child.kind is not kind:
            yield from nearest(child, kind, bound)
        elif names_in(child).isdisjoint(bound):
            yield child


def smaller_blocks(node: Node) -> Iterator[Node]:
    """Without some of the statements, or with one of them replaced by what it holds."""
    statements = node.children
    if len(statements) > 1:
        yield block([])
    for position in reversed(range(len(statements))):
        yield block(statements[:position] + statements[position + 1 :])
    for position, statement in enumerate(statements):
        for inner in nearest(statement, Kind.BLOCK) if statement.kind is not Kind.BLOCK else ():
            yield block(statements[:position] + inner.children + statements[position + 1 :])


def smaller_expressions(node: Node) -> Iterator[Node]:
    if node.kind in SIMPLEST and flat_text(node) not in SIMPLEST[node.kind]:
        yield from (fill(node.kind, literal) for literal in SIMPLEST[node.kind])
        yield from nearest(node, node.kind)


def substituted(program: Program, old: Node, new: Node) -> Program:
    return replace(program, tree=prune(rebuild(program.tree, lambda n: new if n is old else n)))


def sweep(
    program: Program, fails: Callable[[Program], bool], blocks: bool, deadline: float
) -> Program:
    """Visits the nodes from the outside in, and stays at one for as long as it shrinks."""
    position, nodes = 0, list(walk(program.tree))
    while position < len(nodes) and time.monotonic() < deadline:
        node = nodes[position]
        candidates: Iterator[Node] = iter(())
        if (node.kind is Kind.BLOCK) == blocks:
            candidates = smaller_blocks(node) if blocks else smaller_expressions(node)
        smaller = next(filter(fails, (substituted(program, node, c) for c in candidates)), None)
        if smaller:
            program, nodes = smaller, list(walk(smaller.tree))
        else:
            position += 1
    return program


def smaller_flags(flags: Flags) -> Iterator[Flags]:
    """The vm comes first: it is quick, and shows whether the passes or the target are at fault."""
    if "--target=vm" not in flags:
        yield ["--target=vm", *flags]
    for position, flag in enumerate(flags):
        before, after = flags[:position], flags[position + 1 :]
        if flag.startswith("--passes="):
            steps = split_passes(flag.removeprefix("--passes="))
            for gone in reversed(range(len(steps))):
                yield [*before, "--passes=" + ",".join(steps[:gone] + steps[gone + 1 :]), *after]
        elif flag != "--target=vm":
            yield [*before, *after]


def shrink(
    program: Program, flags: Flags, fails: Fails, seconds: float = math.inf
) -> tuple[Program, Flags]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        before = program.source
        while fewer := next((f for f in smaller_flags(flags) if fails(program, f)), None):
            flags = fewer
        for blocks in (True, False):
            program = sweep(program, lambda candidate: fails(candidate, flags), blocks, deadline)
        if program.source == before:
            break
    return program, flags

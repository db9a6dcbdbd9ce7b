"""Kernels in which neighbouring elements or iterations have something in common: pairs of reals,
differences of slow terms, filters with clamped edges, and searches of a few steps."""

from tests.generator.kernels import Kernel
from tests.generator.tree import Node, text
from tests.generator.types import INTEGER, REAL

LENGTH = 90


def pairs(kernel: Kernel) -> Node:
    scope, index = kernel.scope, kernel.local("i")
    reals = kernel.array_type(REAL, (0, LENGTH))
    arrays = [kernel.array(reals) for _ in range(2)]
    places = kernel.array(kernel.array_type(INTEGER, (0, LENGTH)))
    stride = kernel.number(scope.pick(1, 2, 3))
    starts = [f"{stride} * {index}", f"{places}[{index}] mod {LENGTH - 2}", f"80 - 3 * {index}"]
    source, target = (f"{scope.pick(*arrays)}[{scope.pick(*starts)} + @]" for _ in range(2))
    first, second = kernel.local("r", REAL), kernel.local("r", REAL)
    offsets = [scope.pick("01", "01", "10", "12", "02") for _ in range(2)]
    loads = [
        f"{name} := {source.replace('@', at)}" for name, at in zip((first, second), offsets[0])
    ]
    values = (f"{first} * 0.3 - {second} * 0.6", f"{second} * 0.5 + {index}")
    stores = [f"{target.replace('@', at)} := {value}" for at, value in zip(offsets[1], values)]
    statements = ";\n".join(loads + stores)
    head = f"for {index} := {scope.pick(f'0 to {kernel.number(25)}', '26 downto 3')} do"
    return text(f"{head}\nbegin\n{statements}\nend", binds=[index])


def differences(kernel: Kernel) -> Node:
    scope, index = kernel.scope, kernel.local("i")
    reals = kernel.array_type(REAL, (0, LENGTH))
    one, other, result = (kernel.array(reals) for _ in range(3))
    divisor = f"{other}[@]" if kernel.dares() else f"(sqr({other}[@]) + 1)"
    term = scope.pick(f"{one}[@] / {divisor}", f"sqrt(abs({one}[@]) + (@))", "sin((@) * 0.5)")
    offsets = scope.chance.sample((" - 1", "", " + 1"), scope.pick(2, 2, 3))
    value = " - 0.5 * ".join(f"({term.replace('@', index + offset)})" for offset in offsets)
    last = kernel.number(scope.pick(0, 1, 40, LENGTH - 1 + kernel.dares()))
    head = f"for {index} := {scope.pick(f'1 to {last}', f'{last} downto 1')} do"
    return text(f"{head}\n{scope.pick(result, result, one)}[{index}] := {value}", binds=[index])


def clamped_filter(kernel: Kernel) -> Node:
    scope = kernel.scope
    index, tap, at, total = (kernel.local(stem) for stem in "iktu")
    integers = kernel.array_type(INTEGER, (0, LENGTH))
    source, target = kernel.array(integers), kernel.array(integers)
    last, reach = kernel.number(scope.pick(0, 2, 5, 70)), scope.pick(1, 2, 3)
    low, high = scope.pick(0, 0, 1), scope.pick(last, last, f"{last} + 1", "60")
    return text(
        f"for {index} := {scope.pick(f'0 to {last}', f'{last} downto 0')} do\n"
        f"begin\n{total} := 0;\nfor {tap} := -{reach} to {reach} do\n"
        f"begin\n{at} := {index} {scope.pick('+', '-')} {tap};\n"
        f"if {at} < {low} then {at} := {low}{scope.pick(';', ' else')}\n"
        f"if {at} > {high} then {at} := {high};\n"
        f"{total} := {total} * 3 + {source}[{at}]\nend;\n{target}[{index}] := {total}\nend",
        binds=[index, tap],
    )


def short_search(kernel: Kernel) -> Node:
    scope, index, step = kernel.scope, kernel.local("i"), kernel.local("k")
    total, state = kernel.result(), kernel.local("t")
    values = kernel.array(kernel.array_type(INTEGER, (0, LENGTH)))
    hit = f"{values}[{index} + {step} mod 9] mod 5 = 1"
    advance = scope.pick(
        *[f"{step} := {step} + 1"] * 3, f"{step} := {step} + 1 + ord(odd({index}))"
    )
    back = f";\nif {total} mod 7 = 3 then {step} := {step} - 1" * scope.odds(0.2)
    limit = f"{step} {scope.pick('<', '<=')} {scope.pick(3, 8)}"
    return text(
        f"for {index} := 0 to {kernel.number(30)} do\nbegin\n{step} := 1;\n{state} := 0;\n"
        f"while ({state} = 0) and ({limit}) do\nbegin\n{state} := ord({hit});\n"
        f"{total} := {total} mod 1000 + 1;\n{advance}{back}\nend;\n"
        f"{total} := {total} * 3 + {step} + {state}\nend",
        binds=[index],
    )


NEIGHBOUR_SHAPES = (pairs, differences, clamped_filter, short_search)

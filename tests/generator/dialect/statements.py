"""Statements on integers, on strings, and on the records and dynamic arrays that hold them."""

from tests.generator.dialect.expressions import (
    character,
    condition,
    integer,
    small,
    text,
    text_variable,
)
from tests.generator.dialect.scope import Scope

DEPTH = 3
COUNTERS = ("i", "j")


def _on_integers(scope: Scope) -> str:
    target = scope.target(scope.integers)
    return scope.do_one_of(
        *[lambda: f"{target} := {integer(scope, DEPTH)}"] * 3,
        lambda: f"{target} {scope.pick('+=', '-=', '*=')} {integer(scope, DEPTH - 1)}",
        lambda: f"{scope.pick('inc', 'dec')}({target}, {integer(scope, 1)})",
        lambda: f"{scope.pick('inc', 'dec')}({target})",
    )


def _on_strings(scope: Scope) -> str:
    """No string may grow without end, so a value with a variable in it is cut afterwards."""
    target = scope.target(scope.strings)
    change = scope.do_one_of(
        *[lambda: f"{target} := {text(scope, DEPTH)}"] * 3,
        lambda: f"{target} := {text_variable(scope)}",
        lambda: f"{target} := {target} + {text(scope, 1)} + {text(scope, 0)}",
        lambda: f"insert({text(scope, 1)}, {target}, {small(scope, 0)})",
        lambda: f"delete({target}, {small(scope, 0)}, {small(scope, 0)})",
        lambda: f"if {target} <> '' then {target}[length({target})] := {character(scope)}",
        lambda: f"str({integer(scope, 1)}:{small(scope, 0)} mod 6, {target})",
        lambda: f"setlength({target}, length({target}) div 2)",
    )
    return f"begin {change}; if length({target}) > 400 then delete({target}, 9, 100000) end"


def _on_structures(scope: Scope) -> str:
    """A list keeps at least three entries. It may share them, and their strings, with the other."""
    one, other = scope.pick(("list", "spare"), ("spare", "list"))
    entry, source = f"{one}[{scope.pick(0, 1, 2)}]", f"{other}[{scope.pick(0, 1, 2)}]"
    return scope.pick(
        f"{one} := {other}",
        f"{one} := copy({other}, 0, {scope.pick(3, 4, 9)})",
        f"setlength({one}, {scope.pick(3, 5, 8)})",
        f"{one} := concat({other}, [{entry}]); delete({one}, {scope.pick(0, 1, 3)}, 1)",
        f"insert({source}, {one}, {small(scope, 0)})",
        f"{entry} := {source}",
        f"{entry} := changed({source}, {text(scope, 1)})",
        f"exchange({entry}, {source})",
        f"with {entry} do setlength(marks, length(marks) + 1)",
        f"{entry}.marks := {scope.pick('nil', source + '.marks')}",
        f"if {entry}.marks <> nil then {entry}.marks[0] := {integer(scope, 1)}",
        f"show({one})",
    ).join(("begin ", " end"))


def _output(scope: Scope) -> str:
    return scope.do_one_of(
        *[lambda: f"writeln({integer(scope, DEPTH)})"] * 4,
        lambda: f"writeln({integer(scope, 1)}:{small(scope, 0)}, {condition(scope, 2)}:6)",
        lambda: f"writeln('[', {text(scope, DEPTH)}:{small(scope, 0)}, ']')",
        lambda: f"begin val({text(scope, 0)}, parsed, fault); writeln(parsed, ' ', fault) end",
    )


def _loop(scope: Scope, depth: int, is_pure: bool) -> str:
    counter = COUNTERS[scope.loop_depth]
    scope.loop_depth += 1
    scope.integers[counter] = "longint"
    scope.constant.add(counter)
    leave = f"if {condition(scope, 1)} then {scope.pick('break', 'continue')}"
    body = f"{statement(scope, depth, is_pure)}; {leave}; {statement(scope, depth, is_pure)}"
    del scope.integers[counter]
    scope.loop_depth -= 1
    limits = scope.pick("1 to 3", f"{small(scope, 0)} downto 4")
    return f"for {counter} := {limits} do begin {body} end"


def _control(scope: Scope, depth: int, is_pure: bool) -> str:
    if scope.chance.random() < 0.4 and scope.loop_depth < len(COUNTERS):
        return _loop(scope, depth, is_pure)
    one, other = (f"begin {statement(scope, depth, is_pure)} end" for _ in range(2))
    return scope.pick(
        f"if {condition(scope, 2)} then {one} else {other}",
        f"case byte({integer(scope, 1)}) of 1, 9..150: {one}; else {other} end",
    )


def statement(scope: Scope, depth: int, is_pure: bool) -> str:
    """A pure one changes only integers and strings of its own routine."""
    if depth > 0 and scope.chance.random() < 0.2:
        return _control(scope, depth - 1, is_pure)
    effects = [] if is_pure else [_on_structures, _output, _output]
    return scope.pick(_on_integers, _on_integers, _on_strings, *effects)(scope)

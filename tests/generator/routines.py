"""Procedures and functions: small, nested, recursive, and with parameters of every mode."""

from dataclasses import replace

from tests.generator import expressions as make
from tests.generator.loops import loop
from tests.generator.scope import (
    CALLBACK_PARAMETERS,
    WORK_LIMIT,
    Frame,
    Index,
    Parameter,
    Routine,
    Scope,
    Style,
    Variable,
)
from tests.generator.statements import jump, statements
from tests.generator.tree import Node, block, body, listing, owned, text
from tests.generator.types import (
    BOOLEAN,
    COUNTERS,
    INTEGER,
    REAL,
    Array,
    Scalar,
    Type,
    print_statement,
)

DEEPEST_RECURSION = 3


def declarations(frame: Frame) -> tuple[Node, Node]:
    """The label section, and those of the variables and routines."""
    indices = [owned(name, text(f"{name}: integer")) for name in sorted(frame.indices)]
    counters = [owned(name, text(f"{name}: integer")) for name in COUNTERS]
    variables = listing([*counters, *indices, *frame.variables], "var\n  ", ";\n  ", ";\n")
    routines = listing(frame.routines, after=";\n")
    return listing(frame.labels, "label ", ", ", ";\n"), text("$$", variables, routines)


def any_type(scope: Scope) -> Type:
    """That of a conformant array has no name."""
    return scope.pick(INTEGER, REAL, *(v.type for v in scope.variables if v.type.name))


def any_parameter(scope: Scope) -> Parameter:
    type = any_type(scope)
    if scope.odds(0.1):
        return Parameter(INTEGER, "function")
    if isinstance(type, Array) and isinstance(type.element, Scalar) and scope.odds(0.25):
        return Parameter(Array("", 1, scope.world.size, type.element), "conformant")
    return Parameter(
        type, "var" if scope.odds(0.5 if isinstance(type, Scalar) else 0.9) else "value"
    )


def add_parameter(scope: Scope, parameter: Parameter) -> tuple[str, Scope]:
    """Its declaration, and the scope that has it."""
    name, type = scope.world.new_name("x"), parameter.type
    if parameter.mode == "function":
        routine = Routine(name, CALLBACK_PARAMETERS, INTEGER)
        declaration = f"function {name}(x: integer): integer"
        return declaration, scope.with_routine(routine)
    if parameter.mode == "conformant" and isinstance(type, Array):
        schema = f"array [{name}low..{name}high: integer] of {type.element.name}"
        inner = scope.with_variable(Variable(name, type))
        return f"var {name}: {schema}", inner.knowing(make.typed(INTEGER, f"{name}high"))
    declaration = f"{'var ' * (parameter.mode == 'var')}{name}: {type.name}"
    if parameter.mode == "value" and isinstance(type, Scalar) and scope.odds(0.7):
        if type.high <= scope.world.size:
            index = Index(name, type.low, type.high)
            return declaration, scope.with_index(index)
        return declaration, scope.knowing(make.typed(type, name))
    if isinstance(type, Scalar):
        scope = scope.knowing(make.typed(type, name))
    return declaration, scope.with_variable(Variable(name, type))


def open_routine(outer: Scope, parameters: list[Parameter], style: Style) -> tuple[str, Scope]:
    frame = Frame(outer.world.new_name(""), outer.frame)
    scope, texts = replace(outer, frame=frame, style=style), []
    for parameter in parameters:
        declaration, scope = add_parameter(scope, parameter)
        texts.append(declaration)
    return f"({'; '.join(texts)})" if texts else "", scope


def close_routine(scope: Scope, routine: Routine, formals: str, *parts: Node) -> Routine:
    frame = scope.frame
    heading = f"procedure {routine.name}{formals}"
    if routine.result:
        heading = f"function {routine.name}{formals}: {routine.result.name}"
    contents = listing([*frame.setup, *parts])
    whole = text("$;\n$$begin\n$\nend", heading, *declarations(frame), contents)
    assert frame.parent
    frame.parent.routines.append(owned(routine.name, whole))
    return routine


def small_function(outer: Scope) -> Routine:
    """One that is worth inlining. It may read the index of the main program's outermost loop."""
    subscript = Scalar("integer", INTEGER.kind, 1, outer.world.size)
    types = [outer.pick(INTEGER, INTEGER, REAL, subscript) for _ in range(outer.pick(0, 1, 1, 2))]
    parameters = [Parameter(type, "value") for type in types]
    formals, scope = open_routine(outer, parameters, Style(0, 0))
    index = Index("i", -2, outer.world.size + 2) if not types else None
    scope = replace(scope, indices=(*scope.indices, *filter(None, [index])), nesting=3)

    name, result = outer.world.new_name("f"), outer.pick(INTEGER, INTEGER, REAL, BOOLEAN, subscript)
    code = text("$ := $", name, make.value_for(scope, result))
    if scope.odds(0.4):
        other = make.value_for(scope, result)
        code = text("if $ then\n$\nelse\n$ := $", make.condition(scope), code, name, other)
    routine = Routine(name, tuple(parameters), result, scope.frame.work, is_plain=True, index=index)
    return close_routine(scope, routine, formals, code)


def callback(outer: Scope) -> Routine:
    """A function with effects but no loop, fit to be passed as a parameter."""
    formals, scope = open_routine(outer, list(CALLBACK_PARAMETERS), Style(0.3, 0))
    scope = replace(scope, repeats=WORK_LIMIT, nesting=2)
    routine = Routine(outer.world.new_name("f"), CALLBACK_PARAMETERS, INTEGER)
    result = text("$ := $", routine.name, make.integer(scope))
    return close_routine(
        scope, routine, formals, block([statements(scope), *escape(scope)]), result
    )


def escape(scope: Scope) -> list[Node]:
    """Perhaps a jump, which may leave the routine."""
    return list(filter(None, [jump(scope)])) * scope.odds(0.7)


def uses_of(scope: Scope, routines: tuple[Routine, ...]) -> list[Node]:
    """Calls of each, so that few routines are written in vain."""
    calls = [
        make.call_statement(scope, r) for r in routines * scope.pick(1, 1, 2) if not r.is_plain
    ]
    return list(filter(None, calls))


def add_locals(scope: Scope) -> tuple[Scope, list[Node]]:
    """The scope with some local variables, and the statements that print them."""
    printing = []
    for _ in range(scope.pick(0, 1, 2, 3)):
        type = any_type(scope)
        name = scope.declare("v", type, scope.frame)
        scope = scope.with_variable(Variable(name, type))
        if scope.odds(0.7 if isinstance(type, Scalar) else 0.3):
            printing.append(owned(name, text(print_statement(name, type))))
        scope.spend(1 if isinstance(type, Scalar) else scope.world.size)
    return scope, printing


def recursive_calls(scope: Scope, routine: Routine, depth: Index) -> Node:
    """The routine's first parameter is a depth, which each call lessens."""
    calls = []
    for _ in range(scope.pick(1, 1, 2)):
        arguments = [make.argument(scope, parameter) for parameter in routine.parameters[1:]]
        if None not in arguments:
            actuals = listing([text(f"{depth.name} - 1"), *filter(None, arguments)], between=", ")
            template = "writeln($($))" if routine.result else "$($)"
            calls += [text(template, routine.name, actuals), statements(scope, 1)]
    return text(f"if {depth.name} > 0 then\n$", body(block(calls)), binds=[routine.name])


def open_full_routine(outer: Scope) -> tuple[list[Parameter], str, Scope, Index | None]:
    """Also gives the depth parameter, if the routine is to be recursive."""
    parameters = [any_parameter(outer) for _ in range(outer.pick(0, 1, 2, 3, 4))]
    if parameters and outer.odds(0.5):
        parameters.append(parameters[0])  # a likely alias
    formals, scope = open_routine(outer, parameters, Style(0.6, 0))
    scope.frame.is_reentrant = any(parameter.mode == "function" for parameter in parameters)
    if outer.odds(0.8):
        return parameters, formals, scope, None
    scope.frame.is_reentrant = True
    depth = Index(outer.world.new_name("depth"), 0, DEEPEST_RECURSION)
    formals = f"({depth.name}: integer{'; ' + formals[1:] if formals else ')'}"
    parameters.insert(0, Parameter(Scalar("integer", INTEGER.kind, 0, depth.high), "value"))
    scope = replace(scope, indices=(*scope.indices, depth), repeats=2 ** (depth.high + 1))
    return parameters, formals, scope, depth


def full_routine(outer: Scope, level: int = 0) -> Routine:
    parameters, formals, scope, depth = open_full_routine(outer)
    scope, printing = add_locals(scope)
    ending = []
    if scope.odds(0.4):
        scope = replace(scope, labels=(*scope.labels, scope.declare_label()))
        ending.append(text(scope.labels[-1] + ":"))
    for _ in range(scope.pick(0, 0, 1, 2) * (level < 2)):
        inner = replace(scope, repeats=1)
        nested = callback(inner) if scope.odds(0.4) else full_routine(inner, level + 1)
        scope = scope.with_routine(nested)

    result = scope.pick(None, None, None, INTEGER, REAL)
    routine = Routine(scope.world.new_name("r"), tuple(parameters), result)
    code = [loop(scope) if scope.odds(0.6) else statements(scope) for _ in range(scope.pick(1, 2))]
    code += uses_of(scope, scope.routines[len(outer.routines) :]) + escape(scope)
    if depth:
        code.append(recursive_calls(scope, routine, depth))
    scope.chance.shuffle(code)
    if result:
        quiet = replace(scope, routines=(), labels=())
        ending.append(text("$ := $", routine.name, make.value_for(quiet, result)))
    routine = replace(routine, work=max(scope.frame.work, scope.repeats, 2))
    return close_routine(scope, routine, formals, block(code), *ending, *printing)

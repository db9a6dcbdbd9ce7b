"""Procedures and functions: small, nested, recursive, and with parameters of every mode."""

from dataclasses import replace

from tests.generator import expressions as make
from tests.generator.loops import loop
from tests.generator.scope import Frame, Index, Parameter, Routine, Scope, Style, Variable
from tests.generator.statements import statements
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
    return scope.pick(INTEGER, REAL, *(variable.type for variable in scope.variables))


def any_parameter(scope: Scope) -> Parameter:
    type = any_type(scope)
    if scope.odds(0.07):
        return Parameter(INTEGER, "function")
    if isinstance(type, Array) and isinstance(type.element, Scalar) and scope.odds(0.2):
        return Parameter(Array("", 1, scope.world.size, type.element), "conformant")
    return Parameter(
        type, "var" if scope.odds(0.5 if isinstance(type, Scalar) else 0.9) else "value"
    )


def add_parameter(scope: Scope, parameter: Parameter) -> tuple[str, Scope]:
    """Its declaration, and the scope that has it."""
    name, type = scope.world.new_name("x"), parameter.type
    if parameter.mode == "function":
        routine = Routine(name, (Parameter(INTEGER, "value"),), INTEGER, 1, False)
        declaration = f"function {name}(x: integer): integer"
        return declaration, replace(scope, routines=(*scope.routines, routine))
    if parameter.mode == "conformant" and isinstance(type, Array):
        schema = f"array [{name}low..{name}high: integer] of {type.element.name}"
        inner = replace(scope, variables=(*scope.variables, Variable(name, type)))
        return f"var {name}: {schema}", inner.knowing(make.typed(INTEGER, f"{name}high"))
    declaration = f"{'var ' * (parameter.mode == 'var')}{name}: {type.name}"
    if parameter.mode == "value" and isinstance(type, Scalar) and scope.odds(0.7):
        if type.high <= scope.world.size:
            index = Index(name, type.low, type.high)
            return declaration, replace(scope, indices=(*scope.indices, index))
        return declaration, scope.knowing(make.typed(type, name))
    return declaration, replace(scope, variables=(*scope.variables, Variable(name, type)))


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
    scope = scope.knowing(
        *(
            make.typed(v.type, v.place)
            for v in scope.variables[len(outer.variables) :]
            if isinstance(v.type, Scalar)
        )
    )

    name, result = outer.world.new_name("f"), outer.pick(INTEGER, INTEGER, REAL, BOOLEAN, subscript)
    code = text("$ := $", name, make.value_for(scope, result))
    if scope.odds(0.4):
        other = make.value_for(scope, result)
        code = text("if $ then\n$\nelse\n$ := $", make.condition(scope), code, name, other)
    routine = Routine(name, tuple(parameters), result, scope.frame.work, True, index)
    return close_routine(scope, routine, formals, code)


def add_locals(scope: Scope) -> tuple[Scope, list[Node]]:
    """The scope with some local variables, and the statements that print them."""
    printing = []
    for _ in range(scope.pick(0, 1, 2, 3)):
        type = any_type(scope)
        if type.name:  # a conformant array's type has none
            name = scope.declare("v", type, scope.frame)
            scope = replace(scope, variables=(*scope.variables, Variable(name, type)))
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


def full_routine(outer: Scope, level: int = 0) -> Routine:
    parameters = [any_parameter(outer) for _ in range(outer.pick(0, 1, 2, 3, 4))]
    if parameters and outer.odds(0.5):
        parameters.append(parameters[0])  # a likely alias
    formals, scope = open_routine(outer, parameters, Style(0.6, 0))
    is_recursive = outer.odds(0.2)
    depth = Index(outer.world.new_name("depth"), 0, DEEPEST_RECURSION)
    if is_recursive:
        formals = f"({depth.name}: integer{'; ' + formals[1:] if formals else ')'}"
        parameters.insert(0, Parameter(Scalar("integer", INTEGER.kind, 0, depth.high), "value"))
        scope = replace(scope, indices=(*scope.indices, depth), repeats=2 ** (depth.high + 1))
    scope.frame.is_reentrant = is_recursive or any(p.mode == "function" for p in parameters)

    scope, printing = add_locals(scope)
    ending = []
    if scope.odds(0.3):
        scope = replace(scope, labels=(*scope.labels, scope.declare_label()))
        ending.append(text(scope.labels[-1] + ":"))
    for _ in range(scope.pick(0, 0, 1, 2) * (level < 2)):
        nested = full_routine(replace(scope, repeats=1), level + 1)
        scope = replace(scope, routines=(*scope.routines, nested))

    result = scope.pick(None, None, None, INTEGER, REAL)
    routine = Routine(scope.world.new_name("r"), tuple(parameters), result, 1, False)
    code = [loop(scope) if scope.odds(0.65) else statements(scope) for _ in range(scope.pick(1, 2))]
    if is_recursive:
        code.insert(scope.chance.randint(0, len(code)), recursive_calls(scope, routine, depth))
    if result:
        quiet = replace(scope, routines=(), labels=())
        ending.append(text("$ := $", routine.name, make.value_for(quiet, result)))
    work = max(scope.frame.work, scope.repeats)
    return close_routine(
        scope, replace(routine, work=work), formals, block(code), *ending, *printing
    )

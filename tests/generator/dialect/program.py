"""A whole program. All its work is done twice in one procedure, and the second time must leave the
heap as it found it: that tests the counts of references."""

import random

from tests.generator.dialect.expressions import WORDS, condition, integer, literal, text
from tests.generator.dialect.scope import INTEGER_TYPES, STRING_TYPES, Scope
from tests.generator.dialect.statements import COUNTERS, statement

PRELUDE = """uses sysutils;
type
  score = 0..200;
  offset = -1000..70000;
  tiny = string[5];
  short = string[40];
  entry = record name: ansistring; code: tiny; marks: array of word end;
  entries = array of entry;

function whole(x: int64): int64; overload; begin whole := x end;
function whole(x: qword): qword; overload; begin whole := x end;

function changed(e: entry; const s: ansistring): entry;
begin e.name := copy(s + e.name, 1, 30); e.code := s; changed := e end;

procedure exchange(var a, b: entry);
var kept: entry;
begin kept := a; a := b; b := kept end;

procedure show(const all: array of entry);
var e: entry; mark: word;
begin
  for e in all do begin write(e.name, '/', e.code); for mark in e.marks do write(' ', mark) end;
  writeln
end;
"""

MAIN = """var before: int64;
begin
  work;
  before := getfpcheapstatus.currheapused;
  work;
  writeln('leaked: ', getfpcheapstatus.currheapused - before)
end.
"""


def _declare(scope: Scope, integers: list[str], strings: list[str]) -> tuple[str, list[str]]:
    """Adds variables of these types. Returns their declarations, and what gives them values."""
    new_integers = {f"n{number}": kind for number, kind in enumerate(integers)}
    new_strings = {f"s{number}": kind for number, kind in enumerate(strings)}
    scope.integers |= new_integers
    scope.strings |= new_strings
    groups = [f"{name}: {kind};" for name, kind in (new_integers | new_strings).items()]
    values = [f"{name} := {literal(scope, kind)}" for name, kind in new_integers.items()]
    values += [f"{name} := '{scope.pick(*WORDS)}'" for name in new_strings]
    return f"var {', '.join(COUNTERS)}: longint; {' '.join(groups)}", values


def _block(heading: str, declarations: str, statements: list[str]) -> str:
    return f"{heading}\n{declarations}\nbegin\n  " + ";\n  ".join(statements) + "\nend;\n"


def _inner_scope(outer: Scope) -> Scope:
    return Scope(
        outer.chance,
        integer_functions=outer.integer_functions[-2:],
        string_functions=outer.string_functions[-2:],
    )


def _function(outer: Scope, name: str, gives_text: bool) -> str:
    scope = _inner_scope(outer)
    scope.integers["x"] = scope.pick(*INTEGER_TYPES)
    scope.strings["t"] = scope.pick(*STRING_TYPES[:3])
    passing = scope.pick("", "const ")
    scope.constant = {"t"} if passing else set()
    declarations, statements = _declare(
        scope, scope.chance.sample(list(INTEGER_TYPES), 2), [scope.pick(*STRING_TYPES)]
    )
    value = text if gives_text else integer
    statements += [statement(scope, 0, is_pure=True) for _ in range(2)]
    statements.append(f"if {condition(scope, 1)} then exit({value(scope, 1)})")
    statements.append(f"{name} := {value(scope, 2)}")
    result = scope.pick(*(STRING_TYPES if gives_text else INTEGER_TYPES))
    parameters = f"x: {scope.integers['x']}; {passing}t: {scope.strings['t']}"
    (outer.string_functions if gives_text else outer.integer_functions).append(name)
    return _block(f"function {name}({parameters}): {result};", declarations, statements)


def _work(outer: Scope) -> str:
    scope = _inner_scope(outer)
    declarations, statements = _declare(scope, list(INTEGER_TYPES), list(STRING_TYPES))
    statements += ["setlength(list, 3)", "setlength(spare, 4)"]
    statements += [statement(scope, 2, is_pure=False) for _ in range(40)]
    statements += [f"writeln({name})" for name in scope.integers | scope.strings]
    statements += ["show(list)", "show(spare)"]
    declarations += " list, spare: entries; parsed: int64; fault: word;"
    return _block("procedure work;", declarations, statements)


def write_program(seed: int) -> str:
    """It has no {$mode}, so that one text serves every mode."""
    scope = Scope(random.Random(seed))
    switches = scope.pick("{$H+}", "{$H-}") + "{$COPERATORS ON}"
    functions = [_function(scope, f"f{number}", number % 2 == 1) for number in range(3)]
    return "\n".join([f"program seed{seed}; {switches}", PRELUDE, *functions, _work(scope), MAIN])

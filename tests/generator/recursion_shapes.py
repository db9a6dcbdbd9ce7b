"""Kernels for `breadth-first`: call trees, divide and conquer, and walks over pointer trees.

Each is a procedure inside its kernel, whose variables the recursion shares. Many have one feature
that ties a call to the one before, and so must stay in order.
"""

from dataclasses import dataclass, field

from tests.generator.kernels import Kernel, Shape
from tests.generator.tree import Node, block, listing, text
from tests.generator.types import INTEGER, REAL

MOST_CALLS = 700


def declare(kernel: Kernel, declarations: str, routines: list[Node], code: Node) -> Node:
    """Wraps the routines and the code that calls them, and returns the call of that."""
    name = kernel.scope.world.new_name("search")
    template = f"procedure {name};\n{declarations}\n$begin\n$\nend"
    kernel.scope.frame.routines.append(text(template, listing(routines, after=";\n"), code))
    return text(name)


def shared_update(kernel: Kernel, terms: list[str]) -> Node:
    """Changes a variable that all calls share: mostly in a way that needs no order."""
    scope, value = kernel.scope, kernel.integer(terms)
    total = kernel.result()
    choice = f"if $ {scope.pick('>', '<', '>=', '<=')} {total} then\nbegin\n{total} := $;\n"
    match scope.pick(*["sum"] * 3, "extreme", "position", "position", "real", "ordered"):
        case "sum":
            update = text(f"{total} := {total} {scope.pick('+', '+', '-')} $", value)
            return text("if $ then\n$", kernel.test(terms), update) if scope.odds(0.4) else update
        case "extreme":
            return text(f"{choice}end", value, value)
        case "position":
            return text(f"{choice}{kernel.result()} := {scope.pick(*terms)}\nend", value, value)
        case "real":
            best, real = kernel.result(REAL), kernel.real(terms)
            changes = f"{best} := $;\n{total} := {scope.pick(*terms)}"
            return text(f"if $ > {best} then\nbegin\n{changes}\nend", real, real)
    return text(scope.pick(f"{total} := {total} * 3 + $", f"{total} := $"), value)


@dataclass
class Tree:
    """Routines of a depth `d`, a number `x` and perhaps more, which gather a value in `r`."""

    kernel: Kernel
    names: list[str]
    style: str  # "function", "real", "var" or "procedure": how `r` gets back
    gathering: str  # a statement that takes a call's value `t` into `r`
    extras: list[str]  # among the keys of EXTRAS
    terms: list[str] = field(default_factory=lambda: ["d", "x", "y"])


@dataclass(frozen=True)
class Extra:
    parameter: str
    term: str
    change: str  # a statement before the calls
    argument: str
    first: str


EXTRAS = {
    "same": Extra("k: integer", "k", "", "k", "5"),
    "level": Extra("level: integer", "level", "", "level * 2 + 1", "1"),
    "real": Extra("w: real", "trunc(w)", "", "w * 0.5 + x mod 7", "3.5"),
    "flag": Extra("b: boolean", "ord(b)", "", "odd(y) <> b", "true"),
    "set": Extra("m: few", "ord((d + 3) in m)", "", "m + [y mod 8]", "[4]"),
    "array": Extra("v: trio", "v[x mod 3]", "v[y mod 3] := v[1] + x", "v", "start"),
    "record": Extra("p: pair", "p.a", "p.a := p.b;\np.b := y", "p", "couple"),
    "shared": Extra("var sum: integer", "d", "sum := sum + y", "sum", "total"),
}
TREE_DECLARATIONS = """type few = set of 0..15; trio = array [0..2] of integer;
  pair = record a, b: integer end;
var start: trio; couple: pair; total, d, x: integer; t: {0};"""
TREE_SETUP = "start[0] := 1; start[1] := 2; start[2] := 3; couple.a := 4; couple.b := 5; total := 6"
GATHERINGS = (
    *["r := r + t"] * 4,
    "if t > r then\nr := t",
    "r := r * 3 - t",
    "r := t - r",
    "r := t",
)


def invocation(tree: Tree, name: str, leading: Node, rest: list[str]) -> Node:
    arguments = "".join(f", {argument}" for argument in [*rest, *["t"] * (tree.style == "var")])
    result = "t := " if tree.style in ("function", "real") else ""
    return text(f"{result}{name}(${arguments})", leading)


def call(tree: Tree, terms: list[str]) -> Node:
    kernel, scope = tree.kernel, tree.kernel.scope
    needs_earlier = tree.style in ("function", "var") and scope.odds(0.04)
    number = text("r") if needs_earlier else kernel.integer(terms)
    leading = text(f"d - {scope.pick(1, 1, 1, 2)}, $ mod 1000", number)
    arguments = [EXTRAS[extra].argument for extra in tree.extras]
    made = invocation(tree, scope.pick(*tree.names), leading, arguments)
    gathering = "" if tree.style == "procedure" else f";\n{tree.gathering}"
    statement = text(f"begin\n${gathering}\nend", made)
    if scope.odds(0.4):
        return text("if not $ then\n$", kernel.test(terms), statement)
    return statement


def call_site(tree: Tree) -> tuple[Node, int]:
    """Returns it with the most calls that it makes."""
    kernel, scope, terms = tree.kernel, tree.kernel.scope, tree.terms
    match scope.pick(*["plain"] * 6, "for", "for", "while", "nest", "case"):
        case "for":
            span = scope.pick("1 to 3", "x mod 2 to y mod 3", "2 downto d mod 2", "1 to y mod 4")
            inner = block([call(tree, [*terms, "i"]) for _ in range(scope.pick(1, 1, 1, 2))])
            return text(f"for i := {span} do\nbegin\n$\nend", inner), 3 * len(inner.parts)
        case "while":
            step = scope.pick("i := i div 2", "i := i - 3")
            code = f"i := y mod 8;\nwhile i > 0 do\nbegin\n$;\n{step}\nend"
            return text(f"begin\n{code}\nend", call(tree, [*terms, "i"])), 3
        case "nest":
            code = "for i := 0 to 1 do\nfor j := i to x mod 2 do\n$"
            return text(code, call(tree, [*terms, "i", "j"])), 3
        case "case":
            code = "case $ mod 3 of\n0:\n$;\n1:\n$;\n2:\nend"
            return text(code, kernel.integer(terms), call(tree, terms), call(tree, terms)), 1
    return call(tree, terms), 1


def own_work(tree: Tree) -> Node:
    kernel, scope = tree.kernel, tree.kernel.scope
    work = [shared_update(kernel, tree.terms) for _ in range(scope.pick(0, 0, 0, 1))]
    if scope.odds(0.12):
        work.append(text("for j := 1 to x mod 4 do\ny := y + $", kernel.integer(["j", "x", "y"])))
    return block(work)


def heading(tree: Tree, name: str) -> str:
    parameters = ["d, x: integer", *(EXTRAS[extra].parameter for extra in tree.extras)]
    parameters += ["var given: integer"] * (tree.style == "var")
    result = {"function": ": integer", "real": ": real"}.get(tree.style, "")
    return f"{'function' if result else 'procedure'} {name}({'; '.join(parameters)}){result}"


def tree_routine(tree: Tree, name: str, is_forward: bool) -> tuple[Node, int]:
    kernel, scope, terms = tree.kernel, tree.kernel.scope, tree.terms
    value = kernel.real if tree.style == "real" else kernel.integer
    sites = [call_site(tree) for _ in range(scope.pick(1, 2, 2, 2, 3))]
    changes = [text(EXTRAS[extra].change) for extra in tree.extras]
    inner = block([*changes, *(part for site, _ in sites for part in (own_work(tree), site))])
    number = text("y := $ mod 1000", kernel.integer([term for term in terms if term != "y"]))
    base = text("begin\nr := $;\n$\nend", value(terms), own_work(tree))
    ending = block([own_work(tree), *[text("r := r + $", value(terms))] * scope.odds(0.5)])
    layout = scope.pick(
        "if d <= 0 then\n$\nelse\nbegin\n$\nend",
        "if (d <= 0) or (x mod 11 = 3) then\n$\nelse\nbegin\n$\nend",
        "$;\nif d > 0 then\nbegin\n$\nend",
        "if d <= 0 then\nbegin\n$;\ngoto 9\nend;\n$",
    )
    result = {"var": "given := r", "procedure": ""}.get(tree.style, f"{name} := r")
    title = heading(tree, name).partition("(")[0] if is_forward else heading(tree, name)
    variables = f"var i, j, y: integer; r, t: {'real' if tree.style == 'real' else 'integer'};"
    code = f"$;\nr := 1;\n{layout};\n$;\n9:\n{result}"
    routine = text(
        f"{title};\nlabel 9;\n{variables}\nbegin\n{code}\nend", number, base, inner, ending
    )
    return routine, sum(most for _, most in sites)


def call_tree(kernel: Kernel) -> Node:
    scope = kernel.scope
    names = [scope.world.new_name("visit") for _ in range(scope.pick(1, 1, 1, 1, 2))]
    style = scope.pick("function", "function", "real", "var", "procedure")
    extras = scope.chance.sample(sorted(EXTRAS), scope.pick(0, 0, 1, 2))
    tree = Tree(kernel, names, style, scope.pick(*GATHERINGS), extras)
    tree.terms += [EXTRAS[extra].term for extra in extras]
    if scope.odds(0.3):
        tree.terms.append(f"{kernel.array(kernel.array_type(INTEGER, (0, 12)))}[x mod 13]")
    forwards = [text(f"{heading(tree, name)}; forward") for name in names[1:]]
    made = [tree_routine(tree, name, name != names[0]) for name in names]

    width, depth = max(2, *(most for _, most in made)), 1
    while width ** (depth + 1) <= MOST_CALLS:
        depth += 1
    first = invocation(tree, names[0], text("d, x"), [EXTRAS[extra].first for extra in extras])
    runs = f"x := {kernel.number(scope.chance.randint(0, 999))};\nt := 0;\n"
    runs += f"for d := {kernel.number(depth - 2)} to {depth} do\nbegin\n$;\nwriteln(t, total)\nend"
    declarations = TREE_DECLARATIONS.format("real" if style == "real" else "integer")
    routines = [*forwards, *(routine for routine, _ in made)]
    return declare(kernel, declarations, routines, text(f"{TREE_SETUP};\n{runs}", first))


def lattice_walk(kernel: Kernel) -> Node:
    """The steps often change a sum of the two parameters alike."""
    scope, terms = kernel.scope, ["x", "y"]
    steps = "x - 1, y", "x, y - 1", "x - 2, y + 1", "x, y - 2", "x - 1, y - 1"
    first, second = scope.chance.sample(steps, 2)
    routine = text(
        "function roam(x, y: integer): integer;\nbegin\nif (x <= 0) or (y <= 0) then\nroam := $\n"
        f"else\nroam := roam({first}) {scope.pick('+', '* 3 -')} roam({second}) + $\nend",
        kernel.integer(terms),
        kernel.integer(terms),
    )
    return declare(kernel, "", [routine], text(f"writeln(roam({kernel.number(5)}, 4))"))


def uneven_loop(kernel: Kernel) -> Node:
    """All calls stand in one loop, whose length follows a parameter."""
    scope, terms = kernel.scope, ["n", "x", "i"]
    loop = scope.pick(
        "for i := 1 to n do\nbegin\n$\nend",
        "for i := n downto 1 + x mod 2 do\nbegin\n$\nend",
        "i := n;\nwhile i > 0 do\nbegin\n$;\ni := i - 1 - x mod 2\nend",
        "i := 1;\nif n > 0 then\nrepeat\n$;\ni := i * 2\nuntil i > n",
    )
    made = text(f"t := deal({scope.pick('n - i', 'i - 1')}, $ mod 1000)", kernel.integer(terms))
    parts = [made, text(scope.pick(*GATHERINGS)), *[shared_update(kernel, terms)] * scope.odds(0.2)]
    parts += [text("x := $ mod 1000", kernel.integer(terms))] * scope.odds(0.3)
    routine = text(
        "function deal(n, x: integer): integer;\nvar i, r, t: integer;\nbegin\n"
        f"r := $;\n{loop};\ndeal := r + {scope.pick('1', 'n', 'x')}\nend",
        kernel.integer(["n", "x"]),
        block(parts),
    )
    return declare(kernel, "", [routine], text(f"writeln(deal({kernel.number(8)}, 7))"))


# The test for a leaf, the bounds of the two parts, and the elements that an inner call owns.
DIVISIONS = (
    *[("lo = hi", "lo, mid", "mid + 1, hi", ("lo", "mid", "hi"))] * 2,
    ("lo >= hi", "lo, mid - 1", "mid + 1, hi", ("lo", "mid", "hi")),
    ("hi - lo < 2", "lo, mid", "mid, hi", ("lo", "mid", "hi - 1")),
    ("hi - lo < 2", "lo, mid", "mid, hi", ("lo", "hi")),
    ("lo >= hi", "lo, mid", "mid + 1, hi", ("lo", "hi + 1")),
)


def divide_and_conquer(kernel: Kernel) -> Node:
    scope, size = kernel.scope, kernel.scope.pick(9, 40, 130)
    low = scope.pick(0, 1, 1, 1, -5)
    row = kernel.array_type(INTEGER, (low, low + size + 1))
    arrays = [kernel.array(row) for _ in range(scope.pick(1, 2))]
    is_leaf, left, right, owned = scope.pick(*DIVISIONS)
    places = [f"{array}[{subscript}]" for array in arrays for subscript in owned]

    def change(choices: list[str]) -> Node:
        return text(f"{scope.pick(*choices)} := $", kernel.integer([*choices, "x"]))

    def changes(odds: float) -> Node:
        sweep = text("for i := lo to hi - 1 do\n$", change([f"{array}[i]" for array in arrays]))
        return block([scope.pick(change(places), change(places), sweep)] * scope.odds(odds))

    calls = f"$;\nsplit({left}, x + 1);\n$;\nsplit({right}, x * 3 mod 100);\n$"
    code = f"if {is_leaf} then\nbegin\nif lo <= hi then\n$\nend\nelse\nbegin\n"
    code += f"mid := lo + (hi - lo) div 2;\n{calls}\nend"
    routine = text(
        f"procedure split(lo, hi, x: integer);\nvar mid, i: integer;\nbegin\n{code}\nend",
        change([f"{array}[lo]" for array in arrays]),
        *(changes(odds) for odds in (0.5, 0.1, 0.6)),
    )
    first = f"split({kernel.number(low)}, {kernel.number(low + size)}, 1)"
    return declare(kernel, "", [routine], text(first))


def subdivision(kernel: Kernel) -> Node:
    """The two parts share an end, which is nearly always only read."""
    scope, size = kernel.scope, kernel.scope.pick(9, 130)
    array = kernel.array(kernel.array_type(INTEGER, (0, size)))
    target = scope.pick(*["mid"] * 6, "lo + 1", "hi")
    routine = text(
        "procedure refine(lo, hi, x: integer);\nvar mid: integer;\nbegin\nif hi - lo > 1 then\n"
        f"begin\nmid := (lo + hi) div 2;\n{array}[{target}] := $;\n"
        "refine(lo, mid, x + 1);\nrefine(mid, hi, x * 3 mod 100)\nend\nend",
        kernel.integer([f"{array}[lo]", f"{array}[hi]", "x"]),
    )
    return declare(kernel, "", [routine], text(f"refine(0, {kernel.number(size)}, 1)"))


def heap_walk(kernel: Kernel) -> Node:
    """A tree in an array. Now and then a node has two parents, or a call reaches too far."""
    scope, root = kernel.scope, kernel.scope.pick(0, 1, 1)
    array = kernel.array(kernel.array_type(INTEGER, (0, 130)))
    addends = scope.pick((0, 1), (1, 2), (1, 2), (1, 0), (0, 2))
    near = [f"{array}[2 * k + {addend}]" for addend in (*addends, *[3] * scope.odds(0.1))]
    places = [f"{array}[k]", *near * scope.odds(0.5)]

    def change(odds: float) -> Node:
        assignment = text(f"{scope.pick(*places)} := $", kernel.integer([*places, "x"]))
        return block([assignment] * scope.odds(odds))

    left, right = (f"descend(2 * k + {addend}, depth - 1, x + {addend})" for addend in addends)
    routine = text(
        f"procedure descend(k, depth, x: integer);\nbegin\n{array}[k] := $;\n"
        f"if depth > 0 then\nbegin\n$;\n{left};\n$;\n{right};\n$\nend\nend",
        kernel.integer([f"{array}[k]", "x"]),
        *(change(odds) for odds in (0.4, 0.1, 0.5)),
    )
    return declare(kernel, "", [routine], text(f"descend({kernel.number(root)}, 5, 1)"))


GROWING = """function grow(size, seed: integer): branch;
var t: branch;
begin
if size = 0 then
grow := nil
else
begin
new(t); t^.key := seed mod 50; t^.sum := 0;
t^.left := grow(seed mod size, seed * 7 mod 1009);
t^.right := grow(size - 1 - seed mod size, seed * 11 mod 1009 + 1);
grow := t
end
end"""
PRINTING = """procedure dump(t: branch);
begin
if t <> nil then
begin
write(t^.key, t^.sum); dump(t^.left); dump(t^.right)
end
end"""


def pointer_walk(kernel: Kernel) -> Node:
    scope, terms = kernel.scope, ["t^.key", "t^.sum", "x"]

    def visit(odds: float) -> Node:
        own = text(f"t^.{scope.pick('key', 'sum')} := $", kernel.integer(terms))
        child = f"t^.{scope.pick('left', 'right')}"
        reach = scope.pick(f"t^.sum := t^.sum + {child}^.sum", f"{child}^.key := t^.key + x")
        forms = own, own, text(f"if {child} <> nil then\n{reach}"), shared_update(kernel, terms)
        return block([scope.pick(*forms)] * scope.odds(odds))

    second = scope.pick(*["right"] * 9, "left")
    code = f"$;\nr := walk(t^.left, $);\n$;\nr := r {scope.pick('+', '* 3 -')} "
    code += f"walk(t^.{second}, x + 1);\n$;\nwalk := r + $"
    routine = text(
        "function walk(t: branch; x: integer): integer;\nvar r: integer;\nbegin\n"
        f"if t = nil then\nwalk := {scope.pick('0', 'x')}\nelse\nbegin\n{code}\nend\nend",
        *(visit(0.5), kernel.integer(terms), visit(0.3), visit(0.5), kernel.integer(terms)),
    )
    size = scope.pick(1, 12, 60) if second == "right" else 8
    first = f"root := grow({kernel.number(size)}, {scope.chance.randint(1, 999)});\n"
    first += "root^.right := root^.left;\n" * scope.odds(0.1)
    first += "writeln(walk(root, 1));\ndump(root);\nwriteln"
    declarations = "type branch = ^knot; knot = record key, sum: integer; left, right: branch end;"
    routines = [text(GROWING), text(PRINTING), routine]
    return declare(kernel, f"{declarations}\nvar root: branch;", routines, text(first))


RECURSION_SHAPES: tuple[Shape, ...] = (
    *[call_tree] * 5,
    lattice_walk,
    *[uneven_loop] * 2,
    divide_and_conquer,
    subdivision,
    heap_walk,
    pointer_walk,
)

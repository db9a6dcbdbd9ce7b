"""Every operation on awkward operands. Constants, registers and lanes each get code of their own."""

from tests.targets.s3800.generate.modules import expect_as_on_the_vm, lines

ARITHMETIC = "add sub mul div rem mod udiv urem min max and or xor shl shr ushr".split()
COMPARISONS = "eq ne lt le ult ule".split()
REAL_ARITHMETIC = "add sub mul div min max".split()
REALS = "0.0 -0.0 1.0 -1.5 0.1 2.5 16777216.0 1e30 inf -inf nan".split()


def integers(bits):
    least = -(1 << bits - 1)
    values = [0, 1, -1, 2, -2, 7, -7, 31, 64, 127, least, least + 1, ~least, -least // 2]
    values += [4096, -40000, 1 << 31, -(1 << 31), (1 << 32) - 1, 0x123456789ABCDEF, -(3 << 40)]
    return [f"{value}:i{bits}".removesuffix(":i32") for value in values if least <= value <= ~least]


def module(type, values, expressions):
    """Each expression, which may use %x, is evaluated for every value: in scalar code and in lanes."""
    last = len(values) - 1
    kinds = sorted({result for _, result in expressions})
    fetch = ["%p = element @values, %i", "%x = load %p"]
    routines, calls = [], []
    for number, (expression, result) in enumerate(expressions):
        place = f"%q = element @results_{result}, %i"
        title = expression.split("\n")[-1]
        routines += [
            f"routine @try{number}(%y: {type}) {{",
            [f'service write_string(2, "{title}", {len(title)})'],
            [f"vector %i = 0 to {last} {{", fetch, expression, place, "store %q, %r", "}"],
            [f"for %i = 0 to {last} {{", fetch, expression, place, "%lane = load %q"],
            [f"call @show_{result}(%r)", f"call @show_{result}(%lane)", "}"],
            ["service write_line(2)", "}"],
        ]
        call = f"call @try{number}"
        every = [f"for %i = 0 to {last} {{", fetch, f"{call}(%x)", "}"]
        calls += every if "%y" in expression else [f"{call}({values[0]})"]
    return lines(
        f"var @values: [0..{last}] {type}",
        [f"var @results_{kind}: [0..{last}] {kind}" for kind in kinds],
        routines,
        "main @main() {",
        [f"%{i} = element @values, {i}\nstore %{i}, {value}" for i, value in enumerate(values)],
        calls,
        "}",
    )


def binary(type, operations, comparisons, constants):
    pairs = ["%x, %y", "%y, %x", "%x, %x"]
    pairs += [f"%x, {value}" for value in constants] + [f"{value}, %x" for value in constants[::4]]
    results = [(name, type) for name in operations] + [(name, "mask") for name in comparisons]
    return [(f"%r = {name} {pair}", result) for name, result in results for pair in pairs]


def expect_integers(vpc, folder, bits):
    type, values = f"i{bits}", integers(bits)
    expressions = binary(type, ARITHMETIC, COMPARISONS, values)
    expressions += [(f"%r = {name} %x", type) for name in ("neg", "abs", "not")]
    for other in sorted({8, 16, 32, 64} - {bits}):
        names = ["narrow"] if other < bits else ["sign_extend", "zero_extend"]
        expressions += [(f"%r = {name} %x -> i{other}", f"i{other}") for name in names]
    if bits >= 32:
        expressions += [(f"%r = to_real %x -> {real}", real) for real in ("f32", "f64")]
    expect_as_on_the_vm(vpc, folder, module(type, values, expressions))


def test_wide_words(vpc, folder):
    expect_integers(vpc, folder, 32)


def test_pairs_of_words(vpc, folder):
    expect_integers(vpc, folder, 64)


def test_wide_short_integers(vpc, folder):
    expect_integers(vpc, folder, 8)
    expect_integers(vpc, folder, 16)


def test_wide_pairs_that_are_known_to_hold_one_word(vpc, folder):
    expressions = [
        (f"%a = {first} %x -> i64\n%b = {second} %y -> i64\n%r = {name} %a, {right}", result)
        for first, second in (("sign_extend",) * 2, ("sign_extend", "zero_extend"))
        for name, result in [*((n, "i64") for n in ARITHMETIC), *((n, "mask") for n in COMPARISONS)]
        for right in ("%b", "7:i64", "16:i64", "-1:i64")
    ]
    expect_as_on_the_vm(vpc, folder, module("i32", integers(32), expressions))


def test_wide_reals(vpc, folder):
    for type, suffix in (("f64", ""), ("f32", ":f32")):
        values = [value + suffix for value in REALS]
        expressions = binary(type, REAL_ARITHMETIC, COMPARISONS[:4], values[:3])
        expressions += [(f"%r = {name} %x", type) for name in "neg abs sqrt sin ln".split()]
        expressions += [(f"%r = to_real %x -> {real}", real) for real in {"f32", "f64"} - {type}]
        expressions += [
            (f"%m = mul %x, %y\n%r = {name} {pair}", type)
            for name in ("add", "sub")
            for pair in ("%m, %x", "%y, %m", "%m, %m")
        ]
        expect_as_on_the_vm(vpc, folder, module(type, values, expressions))


def test_reals_to_integers(vpc, folder):
    near = "0.0 0.49999999999999994 0.5 -0.5 1.5 -2.5 2147483646.5 -2147483648.0".split()
    far = "2147483648.5 4294967295.5 -4294967296.5 -4294967295.0 9.2e18 -9223372036854775808.0"
    for type, values in (("i32", near), ("i64", near + far.split())):
        expressions = [(f"%r = {name} %x -> {type}", type) for name in ("truncate", "round")]
        expect_as_on_the_vm(vpc, folder, module("f64", values, expressions))

"""Code that outgrows the registers, a page, or the reach of a displacement."""

import re

from tests.targets.s3800.generate.modules import expect_as_on_the_vm, lines


def total(names, first):
    """%total, by a sum that keeps all the values alive until it begins."""
    sums = [first, *(f"%sum{n}" for n in range(len(names) - 1)), "%total"]
    return [f"{sums[n + 1]} = add {sums[n]}, {name}" for n, name in enumerate(reversed(names))]


def test_every_file_of_the_vector_unit_spills(vpc, folder):
    count = range(40)
    text = lines(
        "var @a: [1..1300] f64",
        "routine @halve(%x: f64) -> f64 {",
        "%s = vector %i = 1 to 3 carrying (%t = %x) {\n%u = reduce mul %t, 0.75\nyield %u\n}",
        "yield %s\n}",
        "main @main() {\n%seed = call @halve(1.0)",
        [f"%u{n} = add %seed, {n}.5" for n in count],
        "%end, %passed = vector %i = 1 to 1300 carrying (%s = 0.0, %n = 0) {",
        "%x = to_real %i -> f64",
        [f"%v{n} = div %x, %u{n}\n%m{n} = lt %v{n}, {n * 3}.0" for n in count],
        "%last = eq %i, 1111\n%n.1 = stop %n if %last",
        "%s.1, %y = serial carrying (%t = %s) -> f64 {",
        "%t.1 = add %t, %x\n%t.2 = call @halve(%t.1)\nyield %t.2, %t\n}",
        [f"%w{n} = select %m{n}, %v{n}, %u{n}" for n in count],
        total([f"%w{n}" for n in count], "%y"),
        "%p = element @a, %i\nstore %p, %total\nyield %s.1, %n.1\n}",
        "call @show_f64(%end)\ncall @show_i32(%passed)",
        "for %i = 1 to 1300 {\n%p = element @a, %i\n%x = load %p\ncall @show_f64(%x)\n}\n}",
    )
    assembly = expect_as_on_the_vm(vpc, folder, text)
    for spill in (r"VST\.G +V\d+,14,0", "VSTM +M", "VSTS +S"):
        assert re.search(spill, assembly), spill


def test_loops_carry_more_than_the_registers_hold(vpc, folder):
    """The values go round in a ring, so no order of plain copies would do."""
    kinds = [("i32", "{}"), ("i64", "{}:i64"), ("f64", "{}.0")] * 18
    names = [f"%c{n}" for n in range(len(kinds))]
    initial = ", ".join(f"{name} = {kinds[n][1].format(n)}" for n, name in enumerate(names))
    depths = range(12)
    text = lines(
        "main @main() {",
        [f"for %i{depth} = 1 to {1 + depth % 3 // 2} {{" for depth in depths],
        f"{', '.join(name + '.1' for name in names)} = for %k = 1 to 7 carrying ({initial}) {{",
        [f"%n{n} = sub %c{n}, %c{n + 3}\ncall @show_{kinds[n][0]}(%n{n})" for n in range(3)],
        f"yield {', '.join(names[3:])}, %n0, %n1, %n2\n}}",
        [f"call @show_{kinds[n][0]}({name}.1)" for n, name in enumerate(names)],
        [f"call @show_i32(%i{depth})\n}}" for depth in reversed(depths)],
        "}",
    )
    assembly = expect_as_on_the_vm(vpc, folder, text)
    assert re.search(r"\tS +0,.*=1\n\tST +0,", assembly), "no loop's count was spilled"


def test_loops_in_lanes_carry_more_than_the_registers_hold(vpc, folder):
    """The temporaries of one round of spilling push out vectors that are being copied to slots."""
    for size in (20, 34, 50):
        count = range(size)
        initial = ", ".join(f"%c{n} = %v{n}" for n in count)
        text = lines(
            "main @main() {\n%end = vector %i = 1 to 600 carrying (%s = 0) {",
            [f"%v{n} = xor %i, {n * 77}" for n in count],
            f"{', '.join(f'%r{n}' for n in count)} = for %k = 1 to 3 carrying ({initial}) {{",
            [f"%n{n} = mul %c{n}, %c{(n * 7 + 3) % size}" for n in count],
            [f"%m{n} = xor %n{n}, %v{n}" for n in count],
            f"yield {', '.join(f'%m{n}' if n % 3 else f'%c{(n + 3) % size}' for n in count)}\n}}",
            total([f"%r{n}" for n in count], "%i"),
            "%t = reduce add %s, %total\nyield %t\n}\ncall @show_i32(%end)\n}",
        )
        expect_as_on_the_vm(vpc, folder, text)


def test_branches_and_tables_cross_pages(vpc, folder):
    def arm(case):
        steps = [f"%x{n + 1} = xor %x{n}, {(case * 99 + n) * 10007}" for n in range(90)]
        leave = f"%ends = eq %i, {case + 31}\nif %ends {{\nexit ^outer\n}}"
        return [f"case {case}{'..25' * (case == 19)} {{", steps, "call @show_i32(%x90)", leave, "}"]

    text = lines(
        "main @main() {\nblock ^outer {\nfor %i = -3 to 60 {\n%x0 = mul %i, %i\n%n = rem %i, 31",
        ["switch %n {", *(arm(case) for case in [-2, *range(20), 1000]), "else {\n}\n}"],
        "}\n}\nservice write_line(2)\n}",
    )
    assembly = expect_as_on_the_vm(vpc, folder, text)
    assert len(re.findall(r"^\.LP\d+:", assembly, re.MULTILINE)) > 10 and ".LT" in assembly


def test_a_page_may_fill_up_at_any_instruction_of_the_exit(vpc, folder):
    """Each routine is one instruction longer than the one before."""

    def routine(extra):
        factors = [*range(10000, 10490), *[10000] * extra]
        steps = [f"%x{n + 1} = xor %x{n}, {factor}" for n, factor in enumerate(factors)]
        return [f"routine @r{extra}(%x0: i32) -> i32 {{", steps, f"yield %x{len(steps)}\n}}"]

    extras = range(18, 30)
    calls = [f"%y{extra} = call @r{extra}(1)\ncall @show_i32(%y{extra})" for extra in extras]
    text = lines(*map(routine, extras), "main @main() {", calls, "}")
    assembly = expect_as_on_the_vm(vpc, folder, text)
    pages = [part.count("BASR    12,0") for part in assembly.split(".type") if part[:2] == "\tr"]
    assert (pages[0], pages[-1]) == (1, 2), pages


def test_frames_and_parameter_lists_beyond_a_displacement(vpc, folder):
    many = range(600)
    text = lines(
        f"routine @outer({', '.join(f'%p{n}: i32' for n in many)}) -> i32, f64 {{",
        [f"var %a{n}: [-3..60] i32" for n in range(40)],
        "var %big: [1..5000] f64\nvar %huge: [1..900] [1..900] i16",
        "for %i = -3 to 60 {\n%p = element %a39, %i\n%x = add %i, %p599\nstore %p, %x\n}",
        "copy %a38, %a39\nclear %big\ncall @inner(-3)",
        "%q = element %big, 5000\n%y = load %q\n%row = element %huge, 900",
        "%r = element %row, 900\n%z = load %r\n%w = sign_extend %z -> i32\nyield %w, %y\n}",
        "routine @inner(%k: i32) in @outer {",
        "%p = element %a38, %k\n%x = load %p\n%y = add %x, %p598\n%z = narrow %y -> i16",
        "%row = element %huge, 900\n%r = element %row, 900\nstore %r, %z",
        "%q = element %big, 5000\n%old = load %q\n%new = add %old, 2.5\nstore %q, %new\n}",
        f"main @main() {{\n%w, %y = call @outer({', '.join(str(n * 7) for n in many)})",
        "call @show_i32(%w)\ncall @show_f64(%y)\n}",
    )
    expect_as_on_the_vm(vpc, folder, text)


def test_a_jump_restores_what_the_ended_routines_had_saved(vpc, folder):
    def busy(seed, middle):
        """Holds values in every register that a call preserves."""
        return [
            [f"%g{n} = mul {seed}, {n + 3}\n%f{n} = to_real %g{n} -> f64" for n in range(12)],
            middle,
            [f"call @show_i32(%g{n})\ncall @show_f64(%f{n})" for n in range(12)],
        ]

    landing = "%label = landing {\ncall @thrower(%n)\n}\ncall @show_i32(%label)"
    throw = "%next = add %k, -1\n%done = eq %k, 2\nif %done {\njump @catcher 77\n}"
    deeper = "%more = lt 0, %k\nif %more {\ncall @thrower(%next)\n}"
    text = lines(
        ["routine @catcher(%n: i32) {", busy("%n", landing), "}"],
        ["routine @thrower(%k: i32) in @catcher {", busy("%k", [throw, deeper]), "}"],
        ["main @main() {\nfor %i = 0 to 5 {", busy("%i", "call @catcher(%i)"), "}\n}"],
    )
    expect_as_on_the_vm(vpc, folder, text)


def test_copies_longer_than_one_instruction_moves(vpc, folder):
    text = lines(
        "var @a: [1..2200000] i64\nvar @b: [1..2200000] i64",
        "main @main() {\n%last = element @a, 2200000\nstore %last, 5:i64",
        "%copied = element @b, 2200000\ncopy @b, @a\nclear @a",
        "%x = load %copied\n%y = load %last\ncall @show_i64(%x)\ncall @show_i64(%y)\n}",
    )
    expect_as_on_the_vm(vpc, folder, text)

"""The vector forms that have instructions of their own, over several strips."""

from tests.targets.s3800.generate.modules import expect_as_on_the_vm, lines


def over_lanes(type, initial, body):
    """A region in which %a and %b vary, and `body` turns the state %s into %t and gives %out."""
    convert = f"to_real %k{{}} -> {type}" if type[0] == "f" else "add %k{}, 0"
    scale = {"f64": "div %a.0, 7.0", "f32": "div %a.0, 7.0:f32", "i32": "mul %a.0, 3"}[type]
    return lines(
        f"var @out: [1..1100] {type}\nmain @main() {{",
        f"%end = vector %i = 1 to 1100 carrying (%s = {initial}) {{",
        "%k0 = mod %i, 11\n%j = mod %i, 5\n%k1 = add %j, -2",
        f"%a.0 = {convert.format(0)}\n%a = {scale}\n%b = {convert.format(1)}",
        body,
        "%p = element @out, %i\nstore %p, %out\nyield %t\n}",
        f"call @show_{type}(%end)",
        f"for %i = 1 to 1100 {{\n%p = element @out, %i\n%x = load %p\ncall @show_{type}(%x)\n}}\n}}",
    )


def iteration(type, initial, steps, output):
    heading = f"%t, %out = serial carrying (%x = %s) -> {type} {{"
    return over_lanes(type, initial, [heading, steps, f"yield %new, {output}", "}"])


def test_first_order_iterations(vpc, folder):
    product = "%m = mul %a, %x\n"
    real = [product + f"%new = {sum}" for sum in ("add %m, %b", "sub %m, %b", "sub %b, %m")]
    real += ["%new = mul %x, %b", "%new = sub %x, %b", "%new = sub %a, %x"]
    cuts = [f"{product}%n = add %b, %m\n%new = {cut}" for cut in ("mod %n, 1024", "and %n, 255")]
    cases = [("f64", "-0.5", steps) for steps in real] + [("f32", "0.1:f32", real[0])]
    cases += [("i32", "-5000", steps) for steps in [*real[2:4], *cuts]]
    for number, (type, initial, steps) in enumerate(cases):
        text = iteration(type, initial, steps, "%x" if number % 2 else "%new")
        assert "\tVITR." in expect_as_on_the_vm(vpc, folder, text), steps


def test_what_only_looks_like_an_iteration(vpc, folder):
    for type, initial, steps in [
        ("f64", "0.5", "%m = add %x, %b\n%new = mul %m, %a"),
        ("f64", "0.5", "%m = mul %x, %x\n%new = sub %m, 1.5"),
        ("i32", "5", "%m = mul %x, %a\n%n = add %m, %b\n%new = and %n, 254"),
        ("i32", "5", "%m = mul %x, %a\n%n = add %m, %b\n%new = mod %n, 1000"),
        ("i32", "5", "%n = add %x, %b\n%new = mod 1024, %n"),
    ]:
        text = iteration(type, initial, steps, "%new")
        assert "\tVITR." not in expect_as_on_the_vm(vpc, folder, text), steps


def test_inner_products_and_searches(vpc, folder):
    mask = "%wanted = ne %j, 3\n%out = mul %a, %b"
    for step, instruction in [
        ("reduce add %s, %out if %wanted", "VIP.D"),
        ("choose less %s, %out if %wanted", "VFLT.D"),
        ("choose greater_or_equal %s, %out", "VFGE.D"),
        ("choose last %s, %out if %wanted", "VMLAST"),
    ]:
        text = over_lanes("f64", "0.25", [mask, f"%t = {step}"])
        assert f"\t{instruction}" in expect_as_on_the_vm(vpc, folder, text), step


def test_views_whose_bounds_differ_from_lane_to_lane(vpc, folder):
    body = [
        "%row = element @table, %k0\n%low = neg %j\n%high = add %k0, 1",
        "%view = view %row, %low, 3, %k1, %high as [*] [*] i32\n%line = element %view, 1",
        "%inside = le %k1, %high\n%q = element %line, %high\n%x = load %q if %inside",
        "%out = select %inside, %x, 0\n%t = reduce xor %s, %out",
    ]
    fill = "for %i = 0 to 2199 {\n%all = view @table as [0..2199] i32\n%p = element %all, %i"
    text = over_lanes("i32", "0", body).replace(
        "main @main() {",
        f"var @table: [0..10] [0..199] i32\nmain @main() {{\n{fill}\nstore %p, %i\n}}",
    )
    assert "\tVLI.W" in expect_as_on_the_vm(vpc, folder, text)

"""Passes and directives from plug-ins."""

import json
import re

from tests.driver.plugins.building import PREFIX_SUMS, build_assorted, build_example, build_plugin
from tests.driver.samples import save
from tests.runner.compiler import FAULT, REFUSED, ROOT, USAGE

HEADER = ROOT / "phase2/plugin/vpc_meta.h"

# A plug-in that is already built calls these, so none may go or change.
VERSION_1 = ROOT / "tests/driver/plugins/version1.txt"

COUNTING = """program counting(output);
label 9;
var i, j, n, sum: integer; c: char;
begin
  sum := 0;
  for n := -1 to 9 do begin
    {!vpc unroll_by(3)} for i := 1 to n do
      {!vpc Unroll_By( 2 )} for j := n downto i do sum := (3 * sum + i * j) mod 9973
  end;
  {!vpc unroll_by} for i := maxint - 8 to maxint do sum := sum + i mod 7;
  {!vpc unroll_by} for i := -maxint + 7 downto -maxint - 1 do sum := sum + i mod 7;
  {!vpc unroll_by} for i := maxint to -maxint do sum := 0;
  {!vpc unroll_by(5)} for c := 'a' to 'z' do begin write(c); if c = 'r' then goto 9 end;
9: writeln(sum)
end.
"""

BREAKING = """{$mode objfpc}
var {!vpc aos_to_soa} a: array [0..9] of record k: int64; w: word end;
  i: int64; b: byte; t: longint;
begin
  {!vpc unroll_by(3)} for i := 0 to 9 do
  begin if i = 4 then continue; if i = 8 then break; a[i].k := i; inc(a[i].w, 2) end;
  {!vpc unroll_by(4)} for b := 0 to 255 do t += b;
  {!vpc unroll_by(2)} for i := 9 downto 0 do write(a[i].k, a[i].w);
  writeln(t)
end.
"""

NESTED = """program nested(output);
type
  inner = record p: integer; q: array [1..2] of record u, v: char end end;
  outer = record x: real; y: inner; case b: boolean of true: (t: integer); false: (f: real) end;
var {!vpc aos_to_soa(a, grid)}
  a, plain: array [1..5] of outer;
  grid: array [0..1, 1..3] of inner;
  one: outer; i: integer;
procedure bump(var n: integer); begin n := n + 10 end;
procedure local;
{!vpc aos_to_soa} var own: array [1..2] of inner;
begin own[1] := a[2].y; own[2] := own[1]; writeln(own[2].p, own[2].q[2].v) end;
begin
  for i := 1 to 5 do
    with a[i], y do begin
      x := i / 2; p := i; b := true; t := -i;
      q[1].u := 'a'; q[1].v := 'b'; q[2].u := 'c'; q[2].v := chr(100 + i)
    end;
  one := a[1]; a[1] := a[5]; a[5] := one; plain := a; a[3].x := 0; a := plain;
  grid[1, 2] := a[4].y; grid[0] := grid[1]; bump(grid[0, 2].p); local;
  for i := 1 to 5 do writeln(a[i].x:4:1, a[i].y.p, a[i].y.q[2].v, a[i].t);
  writeln(grid[0, 2].p, grid[1, 2].p, grid[0, 2].q[2].v)
end.
"""


def on_vm(vpc, folder, *words):
    return vpc("run", "--target=vm", *words, folder=folder)


def without_directives(vpc, folder, text):
    result = on_vm(vpc, folder, "-O0", save(folder, "plain.pas", text.replace("{!vpc", "{")))
    assert result.status == 0, result
    return result.out


def test_the_header_keeps_all_of_version_1(vpc, folder):
    assert vpc("--plugin-header").out == HEADER.read_text()
    code = " ".join(re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL).split())
    assert [line for line in VERSION_1.read_text().splitlines() if line not in code] == []


def test_unroll_by_keeps_every_iteration(vpc, folder):
    load, source = build_example(vpc, folder, "unroll_by"), save(folder, "c.pas", COUNTING)
    expected = without_directives(vpc, folder, COUNTING)
    for level in ("-O0", "-O2"):
        result = on_vm(vpc, folder, load, level, "--remarks", source)
        assert result.out == expected and result.err.count("unroll_by: ") == 6, result
    ir = vpc(load, "-O0", "--emit=ir", source, folder=folder).out
    assert ir.count("write_char") == 5 + 1


def test_aos_to_soa_splits_nested_records(vpc, folder):
    load, source = build_example(vpc, folder, "aos_to_soa"), save(folder, "n.pas", NESTED)
    expected = without_directives(vpc, folder, NESTED)
    for level in ("-O0", "-O2"):
        assert on_vm(vpc, folder, load, level, source).out == expected
    ir = vpc(load, "-O0", "--emit=ir", source, folder=folder).out
    assert "@a_y_q_v: [1..5] [1..2] i8" in ir and "@grid_p: [0..1] [1..3] i32" in ir
    assert "%own_p" in ir and "@plain:" in ir and "@a:" not in ir

    for old, new, message in [
        ("(a, grid)", "(a, grit)", "this block has no variable 'grit'"),
        ("(a, grid)", "(one)", "'one' is no array of records"),
        ("procedure local;", "procedure w(var r: outer); begin end; procedure local;", None),
    ]:
        text = NESTED.replace(old, new).replace("; local;", "; w(a[1]);" if not message else ";")
        result = on_vm(vpc, folder, load, save(folder, "n.pas", text))
        assert result.status == REFUSED and (message or "as a whole") in result.err, result


def test_both_examples_take_free_pascal(vpc, folder):
    loads = [build_example(vpc, folder, name) for name in ("unroll_by", "aos_to_soa")]
    result = on_vm(vpc, folder, *loads, save(folder, "f.pas", BREAKING))
    assert result.out == without_directives(vpc, folder, BREAKING), result
    report = json.loads(vpc("report", "--format=json", *loads, "f.pas", folder=folder).out)
    assert ["unroll_by" in loop["passes"] for loop in report["loops"]] == [True] * 3


def test_a_pass_is_like_any_other_and_can_ask_the_analyses(vpc, folder):
    load = build_assorted(folder)
    listing = json.loads(vpc("passes", load, "--format=json", folder=folder).out)
    assert {step["name"]: step["plugin"] for step in listing["passes"]}["pad"] == "assorted.so"
    assert "times" in [directive["name"] for directive in listing["directives"]]

    passes = "--passes=promote,simplify,describe,pad(by=3),reverse(careful=1),vectorize"
    result = on_vm(vpc, folder, "--load", "assorted.so", passes, "--remarks", "sums.pas")
    assert result.out == "1640\n", result
    said = re.findall(r"sums.pas:(\d+).* (?:describe|reverse)(?: declined)?: (.*)", result.err)
    assert said == [
        ("4", "a[1..40]"),
        ("4", "b[1..40]"),
        ("5", "a[2..40] is read too"),
        ("7", "b[1..40]"),
        ("4", "reversed"),
        ("5", "its order matters"),
        ("7", "reversed"),
    ], result
    assert "@a: [1..43] i32" in vpc(load, passes, "--emit=ir", "sums.pas", folder=folder).out


def test_directives_take_statements_and_declarations(vpc, folder):
    load = build_assorted(folder)
    text = PREFIX_SUMS.replace("writeln", "{!vpc times(ab)} (*!vpc times(f(x)) *) writeln")
    save(folder, "d.pas", text.replace("var a", "var {!vpc padded(b, 4)} a"))
    assert on_vm(vpc, folder, load, "d.pas").out == "1640\n" * 8
    ir = vpc(load, "-O0", "--emit=ir", "d.pas", folder=folder).out
    assert "@a: [1..40] i32" in ir and "@b: [1..44] i32" in ir
    assert "name that with --load" in on_vm(vpc, folder, "d.pas").err

    for before, directive, message in [
        ("writeln", "backwards", "the statement that follows is no 'for'"),
        ("for i := 2", "backwards(1)", "'backwards' cannot be applied: its order matters"),
        ("for i := 2", "backwards(2)", "'careful' is a number from 0 to 1"),
        ("for i := 2", "backwards(0, 0)", "at most 1 argument"),
        ("for i := 2", "backward", "did you mean 'backwards'?"),
        ("writeln", "times(a,)", "a directive is written"),
        ("writeln", "padded", "directly before the declaration of a variable"),
        ("i: integer", "times(a)", "directly before a statement"),
    ]:
        save(folder, "d.pas", PREFIX_SUMS.replace(before, f"{{!vpc {directive}}} {before}"))
        result = on_vm(vpc, folder, load, "d.pas")
        assert result.status == REFUSED and message in result.err, result


def test_a_failing_plugin_is_named(vpc, folder):
    load = build_assorted(folder)
    blame = "vpc: error in {} of the plug-in 'assorted.so', routine 'sums': "
    for how, message in enumerate(["it left invalid IR", "there is no op 'plus'", "assertion"]):
        result = on_vm(vpc, folder, load, f"--passes=fail(how={how}),simplify", "sums.pas")
        assert result.status == FAULT and message in result.err, result
        assert result.err.startswith(blame.format("pass 'fail'")), result
    save(folder, "d.pas", PREFIX_SUMS.replace("for i := 2", "{!vpc failing} for i := 2"))
    result = on_vm(vpc, folder, load, "d.pas")
    assert result.status == FAULT and "d.pas:5: " in result.err, result
    assert result.err.startswith(blame.format("directive 'failing'")), result


TALKING = """
#include <stdio.h>
static void talk(Meta *meta, MetaOp *loop) {
    printf("constant: %d\\n", meta_is_integer(meta_operand(loop, 0), NULL));
    meta_range(meta, meta_operand(loop, 1), loop, NULL, NULL);
}
META_PLUGIN(registry) {
    puts("loaded");
    meta_define_pass(registry, "my-talk", "", "for", talk);
    meta_define_directive(registry, "my-talk", "", "for", talk);
}
"""


def test_what_a_plugin_prints_is_no_part_of_the_result(vpc, folder):
    source = save(folder, "talk.c", f'#include "{HEADER}"\n{TALKING}')
    save(folder, "d.pas", PREFIX_SUMS.replace("for i := 2", "{!vpc my-talk} for i := 2"))
    words = build_plugin(folder, source, "-fvisibility=hidden"), "--passes=my-talk", "d.pas"
    result = on_vm(vpc, folder, *words)
    assert (result.out, result.err) == ("1640\n", "loaded\n" + "constant: 1\n" * 4), result
    assert vpc("bisect", "--target=vm", *words, folder=folder).status == 0


def test_names_that_begin_with_my_are_left_to_plugins(vpc, folder):
    passes = json.loads(vpc("passes", "--format=json").out)["passes"]
    assert [step["name"] for step in passes if step["name"].startswith("my")] == []
    assert '"my' not in (HEADER.parents[2] / "ir/annotation.c").read_text()


def test_what_cannot_be_loaded_says_why(vpc, folder):
    def refusal(load):
        result = vpc("passes", load, folder=folder)
        assert result.status == USAGE and "cannot load the plug-in" in result.err, result
        return result.err

    assert "No such file" in refusal("--load=missing.so")
    start = "static void f(Meta *m, MetaOp *o) {} META_PLUGIN(r)"
    for code, message in [
        ("int other;", "no plug-in of vpc"),
        (f"#undef META_VERSION\n#define META_VERSION 2\n{start} {{}}", "built for version 2"),
        (f"void meta_new(void); {start} {{ meta_new(); }}", "calls 'meta_new'"),
        (f'{start} {{ meta_define_pass(r, "tile", "", 0, f); }}', "'tile' is taken"),
        (f'{start} {{ meta_define_directive(r, "unroll", "", 0, f); }}', "'unroll' is taken"),
        (f'{start} {{ meta_define_pass(r, "a,b", "", 0, f); }}', "small letters"),
        (f'{start} {{ meta_define_pass(r, "a", "", "loop", f); }}', "'loop', which is no op"),
    ]:
        source = save(folder, "bad.c", f'#include "{HEADER}"\n{code}\n')
        assert message in refusal(build_plugin(folder, source))
    assert "cc -shared" in refusal("--load=bad.c")

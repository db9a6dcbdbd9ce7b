"""What takes several files, options or streams: the choice of rules, units, and the outside world."""

from tests.driver.samples import save

PROBE = "begin writeln(maxint:1, (-7) mod 3:3, round(2.5):2) end."
ISO, NARROW, WIDE = "2147483647  2 3\n", "32767 -1 2\n", "2147483647 -1 2\n"
RESULT = "function f: real; begin result := 1 end;"

RULES = [
    ("a.pas", f"program a(output); {PROBE}", [], ISO),
    ("a.pas", f"program a(output); var exit, result: real; {PROBE}", [], ISO),
    ("a.pas", f"program a(output); var n: longint; {PROBE}", [], NARROW),
    ("a.pas", f"program a; {PROBE}", [], NARROW),
    ("a.pas", f"program a; {RESULT} {PROBE}", [], WIDE),
    ("a.pas", f"program a; {{ one {{ two }} {PROBE}", [], NARROW),
    ("a.pas", f"program a; procedure p(procedure q); begin exit end; {PROBE}", [], ISO),
    ("a.pas", f"{{$mode delphi}} program a(output); {PROBE}", [], WIDE),
    ("a.pas", f"{{$mode iso}} program a; {PROBE}", [], ISO),
    ("a.pas", f"{{$mode tp}} {PROBE}", ["--std=objfpc"], NARROW),
    ("a.pas", f"program a(output); {PROBE}", ["--std=fpc"], NARROW),
    ("a.dpr", f"program a; {PROBE}", [], WIDE),
    ("a.lpr", f"program a; {PROBE}", [], WIDE),
]

REFUSALS = [
    ("type t = class end; begin end.", "a class or object"),
    ("type t = object end; begin end.", "a class or object"),
    ("type t = record n: byte;\n  procedure p; end; begin end.", "a record with methods"),
    ("type generic t<x> = array of x; begin end.", "a generic"),
    ("begin try writeln finally end end.", "exception handling"),
    ("begin raise failure end.", "exception handling"),
    ("begin asm nop end end.", "inline assembler"),
    ("threadvar n: byte; begin end.", "a thread variable"),
    ("procedure p; external 'c'; begin end.", "an external routine"),
    ("var c: currency; begin end.", "the type 'currency'"),
    ("uses graph; begin end.", "the unit 'graph'"),
    ("begin writeln({$I %DATE%}) end.", "including the date"),
    ("uses absent; begin end.", "cannot find the unit 'absent'"),
    ("{$I absent} begin end.", "cannot find the include file 'absent'"),
    ("{$ifdef x} begin end.", "this has no {$endif}"),
]


def run(vpc, folder, text, *words, name="a.pas", **settings):
    source = save(folder, name, text)
    return vpc("run", "--target=vm", "-O0", source, *words, folder=folder, **settings)


def test_the_source_and_the_options_choose_the_rules(vpc, folder):
    for name, text, options, output in RULES:
        result = run(vpc, folder, text, *options, name=name)
        assert (result.status, result.out) == (0, output), (text, result)


def test_what_vpc_lacks_is_refused_by_name(vpc, folder):
    for text, feature in REFUSALS:
        result = run(vpc, folder, "{$mode objfpc}\n" + text)
        assert result.status == 1 and feature in result.err.split("\n")[0], (text, result)


def test_units_and_includes_are_found_in_any_letter_case(vpc, folder):
    (folder / "my units").mkdir()
    (folder / "parts").mkdir()
    unit = """unit {0}; interface function {0}s(n: byte): boolean; implementation uses {1};
        function {0}s(n: byte): boolean; begin {0}s := (n = 0) = {2}; if n > 0 then {0}s := {1}s(n - 1)
        end; initialization write('<{0}') finalization write('{0}>') end."""
    save(folder / "my units", "EVEN.PAS", unit.format("even", "uneven", "true"))
    save(folder / "my units", "UnEven.pp", unit.format("uneven", "even", "false"))
    save(folder / "parts", "limit.inc", "const n = {$ifdef large} 10 {$else} 7 {$endif};\r\n")
    text = "uses Even; {$I LIMIT} begin write(even.evens(n)); halt(9) end."
    result = run(vpc, folder, text, "-Fu", "my units", "-Fiparts", "-dLARGE")
    assert (result.status, result.out) == (9, "<uneven<evenTRUEeven>uneven>"), result


def test_checks_follow_the_switches_unless_an_option_is_given(vpc, folder):
    text = "{%s} var b: byte; q: int64; begin b := 255; inc(b); q := high(q); inc(q); write(b) end."
    for switch, options, message in [
        ("", [], None),
        ("$R+", [], "outside 0..255"),
        ("$Q+", [], "integer overflow"),
        ("$R+,Q+", ["--check=none"], None),
        ("", ["--check=default"], "outside 0..255"),
    ]:
        result = run(vpc, folder, text % switch, *options)
        assert (result.status, result.out) == ((3, "") if message else (0, "0")), result
        assert (message or "") in result.err, result


def test_the_fixed_clock_repeats(vpc, folder):
    text = """uses sysutils; var start: qword;
        begin start := gettickcount64; sleep(60000); randomize;
        write(formatdatetime('yyyy-mm-dd hh:nn', now), gettickcount64 - start:6, random(1000):4) end."""
    assert run(vpc, folder, text, "--fixed-clock").out == "2000-01-01 12:01 60020 548"


def test_arguments_and_the_console(vpc, folder):
    text = """uses crt; var f: text; s: string;
        begin assign(f, 'CON'); reset(f); readln(f, s); assign(f, ''); rewrite(f);
        write(paramcount); clreol; write(f, paramstr(2), s); write(wherex); write(stderr, 'e') end."""
    result = run(vpc, folder, text, "--", "x", "y z", stdin=b"in\r\n")
    assert (result.status, result.out, result.err) == (0, "2y zin7", "e"), result


def test_a_failing_routine_of_the_library_names_its_caller(vpc, folder):
    result = run(vpc, folder, "uses sysutils; begin\nwrite(strtoint('1'));\nstrtoint('x') end.")
    assert (result.status, result.out) == (3, "1"), result
    assert "a.pas:3: runtime error: 'x' is not an integer" in result.err, result


def test_no_count_of_bytes_is_cut_short(vpc, folder):
    text = "var a: array[1..%d] of word; n: int64; begin n := 3000000000; fillchar(a, %s, 7) end."
    result = run(vpc, folder, text % (9, "n"))
    assert result.status == 3 and "passes the limit of 2 GiB" in result.err, result
    source = save(folder, "whole.pas", text % (2000000000, "sizeof(a)"))
    assert ", 4000000000, 7)" in vpc("--emit=c", "-O0", "-o", "-", source).out

"""The listing: brackets, letters, and the place of each verdict."""

from tests.driver.report.reading import loops_of
from tests.driver.samples import save

NEST = """program nest(input, output);
var a: array [1..99, 1..99] of integer; i, j, n: integer;
function twice(x: integer): integer; begin twice := 2 * x end;
procedure unused; var i: integer; begin for i := 1 to 9 do writeln end;
begin
  for i := 1 to 99 do
  begin
    read(n);
    for j := 1 to 99 do
      a[i, j] := twice(n) + j
  end;
  writeln(a[n, n])
end.
"""

LISTING = """nest.pas
  1           program nest(input, output);
  2           var a: array [1..99, 1..99] of integer; i, j, n: integer;
  3           function twice(x: integer): integer; begin twice := 2 * x end;
  4 X----<>   procedure unused; var i: integer; begin for i := 1 to 9 do writeln end;
                                                      ^ no code
  5           begin
  6 +-----<     for i := 1 to 99 do
    |           ^ scalar, around vector code
  7 |           begin
  8 |             read(n);
  9 | VP--<       for j := 1 to 99 do
    | |           ^ vector, on threads
 10 | V---> I       a[i, j] := twice(n) + j
 11 +----->     end;
 12             writeln(a[n, n])
 13           end.

V vector                         P on threads                     + scalar, around vector code
X no code                        I call inlined or removed
Dialect: the rules are those of ISO 7185, since --std says so.
1 of 3 loops vectorized for avx2, 1 on threads
"""


def listing_of(vpc, folder, *words):
    result = vpc("report", "--machine=avx2", *words, folder=folder)
    assert result.status == 0, result
    return result.out


def test_loops_are_bracketed_and_lettered(vpc, folder):
    save(folder, "nest.pas", NEST)
    assert listing_of(vpc, folder, "--std=iso", "--ignore-cost", "nest.pas") == LISTING


def test_a_file_as_people_save_it_gives_the_same_listing(vpc, folder):
    text = NEST.replace("\n", "\r\n").rstrip()
    (folder / "nest.pas").write_bytes(b"\xef\xbb\xbf" + text.encode())
    assert listing_of(vpc, folder, "--std=iso", "--ignore-cost", "nest.pas") == LISTING


def test_the_caret_follows_tabs_and_wide_characters(vpc, folder):
    source = (
        "program p(output); var i: integer; begin\n\t{é\x1b[2J}\tfor i := 1 to 9 do writeln end."
    )
    save(folder, "p.pas", source)
    lines = listing_of(vpc, folder, "p.pas").encode("latin-1").decode().splitlines()
    assert lines[2].index("for") == lines[3].index("^") and "{é?[2J}" in lines[2]


def test_deep_nests_on_one_line_keep_their_verdicts(vpc, folder):
    depth = 30
    loops = "".join(f"while i < {level} do " for level in range(depth))
    save(folder, "p.pas", f"program p(input); var i: integer; begin read(i); {loops}read(i) end.")
    assert listing_of(vpc, folder, "-O0", "p.pas").count("^ column") == depth


def test_each_file_with_code_is_listed(vpc, folder):
    save(folder, "body.inc", "\nfor i := 1 to 9 do writeln(i)\n")
    save(folder, "p.pas", "program p; var i: integer; begin\n{$I body.inc}\nend.\n")
    lines = listing_of(vpc, folder, "p.pas").splitlines()
    assert lines[0] == "p.pas" and lines[5].endswith("body.inc")
    assert lines[7].split()[:3] == ["2", "S-<>", "for"]


def test_a_line_of_another_file_comes_with_that_file(vpc, folder):
    save(folder, "add.inc", "for i := 1 to 999 do b[i] := a[i] + 1;\n")
    save(folder, "step.inc", "a[i] := a[i - 1] * b[i]\n")
    text = """program p; var a, b: array [0..999] of double; i, n: longint; begin read(n);
    for i := 1 to 999 do a[i] := i * n; {$I add.inc}
    for i := 1 to n do {$I step.inc}; writeln(a[n]) end."""
    save(folder, "p.pas", text)
    words = " ".join(listing_of(vpc, folder, "--brief", "--ignore-cost", "p.pas").split())
    for phrase in ("loop of line 1 of add.inc", "loop of line 2 of p.pas", "(line 1 of step.inc)"):
        assert phrase in words


def test_the_work_on_strings_is_put_down_to_the_line_that_asks_for_it(vpc, folder):
    text = """program p; var s, t: ansistring; i: longint; begin readln(s);
    for i := 1 to 20 do s := s + 'a';
    for i := 1 to length(s) do begin s[i] := 'b'; t := s end;
    writeln(s, t)
    end."""
    source = save(folder, "p.pas", text)
    for loop in loops_of(vpc, source):
        assert f"(line {loop['line']})" in loop["reason"], loop
    assert " I " not in listing_of(vpc, folder, source)

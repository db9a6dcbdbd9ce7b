"""Every message is explained, and every remedy works on the example that its explanation gives."""

import re
from dataclasses import dataclass
from pathlib import Path

from tests.driver.report.reading import Json, loops_of, messages_of
from tests.driver.samples import save
from tests.runner.compiler import ROOT, USAGE, Compiler

MANUAL = (ROOT / "docs/messages.md").read_text()
FENCED = re.compile(r"```(\w+)\n(.*?)```", re.DOTALL)
DECLARATIONS = FENCED.findall(MANUAL)[0][1]
SECTIONS = dict(re.findall(r"^### (V\d+) (.*?)(?=^##|\Z)", MANUAL, re.DOTALL | re.MULTILINE))

FILL = """read(m); s := 0;
for i := 1 to n do begin
  read(j); k[i] := j; p[i] := n + 1 - j; a[i] := j / 8; b[i] := j; c[i] := j + 1;
  points[i].x := a[i];
  for j := 1 to 3 do begin grid[i, j] := i + j; rows[j, i] := i + j end
end;
"""
PRINT = """;
9: writeln(m, s:16:2);
for i := 1 to n do writeln(a[i]:12:4, b[i]:12:4, k[i], grid[i, 1]:12:4, grid[i, 3]:12:4);
"""
INPUT = "\n".join(map(str, [1000, *range(1, 1001), *range(1, 1001)])).encode()

CHANGES_THE_ALGORITHM = {"V101"}
OWN_OPTIONS = {"V206": ["--ignore-cost"]}  # too little work for threads otherwise


@dataclass(frozen=True)
class Example:
    routines: str
    statements: str
    options: list[str]


def examples_of(code: str) -> list[Example]:
    """A shell block stands for the example before it, with other options."""
    examples: list[Example] = []
    for language, text in FENCED.findall(SECTIONS[code]):
        command = re.match(r"(?:\{ )?vpc ([^}\n]*)", text)
        options = (command[1].split() if command else []) + OWN_OPTIONS.get(code, [])
        routines, _, statements = text.rpartition("\n\n")
        if language == "sh":
            routines, statements = examples[-1].routines, examples[-1].statements
        examples.append(Example(routines, statements, options))
    return examples


def study(vpc: Compiler, folder: Path, example: Example) -> tuple[list[Json], str]:
    """The verdicts on the example's own loops, and what the program prints."""
    head = f"program p(input, output);\nlabel 9;\n{DECLARATIONS}{example.routines}\nbegin\n"
    body = f"{head}{FILL}{example.statements}"
    source = save(folder, "p.pas", f"{body}{PRINT}end.\n")
    words = ["--target=vm", "--machine=avx2", f"--profile={folder}/profile", *example.options]
    run = vpc("run", *words, source, stdin=INPUT)
    assert run.status == 0, run
    filling = range(head.count("\n") + 1, (head + FILL).count("\n") + 1)
    own = [
        loop
        for loop in loops_of(vpc, *words, source)
        if loop["line"] not in filling and loop["line"] <= body.count("\n")
    ]
    return own, run.out


def count_of(loops: list[Json], key: str) -> int:
    return sum(loop[key] for loop in loops)


def check_examples(vpc: Compiler, folder: Path, code: str) -> None:
    examples = examples_of(code)
    has_remedy = "\nRemedy: " in vpc("explain", code).out
    assert has_remedy == (len(examples) == 2), code
    if not examples:
        return
    before, printed = study(vpc, folder, examples[0])
    assert messages_of(before, code), (code, before)
    if not has_remedy:
        return
    assert any(message["remedy"] for message in messages_of(before, code)), (code, before)

    after, printed_after = study(vpc, folder, examples[1])
    remedied = [loop for loop in after if loop["vector"] and not messages_of([loop], code)]
    assert remedied, (code, after)
    if any(m["against_vector"] or m["against_threads"] for m in messages_of(before, code)):
        gains = [count_of(after, key) > count_of(before, key) for key in ("vector", "parallel")]
        assert any(gains), (code, before, after)
    else:
        assert not messages_of(after, code), (code, after)
    assert (printed_after == printed) != (code in CHANGES_THE_ALGORITHM), code


def test_each_remedy_works(vpc, folder):
    for code in SECTIONS:
        check_examples(vpc, folder, code)


def test_the_manual_has_every_message_under_its_title(vpc, folder):
    listed = dict(line.split("  ", 1) for line in vpc("explain").out.splitlines())
    assert listed == {code: text.partition("\n")[0] for code, text in SECTIONS.items()}


def test_explain_takes_a_number_as_people_write_it(vpc, folder):
    text = vpc("explain", "V102").out
    assert text.startswith("V102 Two accesses may meet\n\nvpc could neither")
    assert "\n    {!vpc independent}\n" in text and "```" not in text and "V103" not in text
    assert vpc("explain", "v102").out == vpc("explain", "102").out == text
    for name in ("V999", "V10", "", "102x"):
        result = vpc("explain", name)
        assert result.status == USAGE and "'vpc explain' lists them" in result.err


def one_loop(folder: Path, loop: str) -> Path:
    head = f"program p(input, output);\nlabel 9;\n{DECLARATIONS}begin\n{FILL}"
    return save(folder, "p.pas", f"{head}{loop}{PRINT.format(rows='1')}end.\n")


def test_a_remedy_that_was_tried_tells_the_verdict_that_it_gives(vpc, folder):
    loop = "for i := 1 to n do a[p[i]] := sqrt(a[p[i]] + b[i]) / c[i]"
    (message,) = messages_of(loops_of(vpc, "--machine=avx2", one_loop(folder, loop))[2:3], "V102")
    assert "a[p[i]] (line" in message["text"] and "(assumed)" in message["text"]
    remedied = loops_of(vpc, "--machine=avx2", one_loop(folder, "{!vpc independent}" + loop))[2]
    assert message["tried"] == remedied["verdict"] and remedied["vector"]


def test_a_remedy_that_would_not_help_is_not_offered(vpc, folder):
    loop = "{!vpc no_vector} for i := 2 to n do a[i] := a[i - 1] * a[i - 1]"
    (message,) = messages_of(loops_of(vpc, "--machine=avx2", one_loop(folder, loop)), "V209")
    assert message["remedy"] is None and message["tried"] is None


def test_a_collapsed_nest_keeps_the_references_of_the_source(vpc, folder):
    loop = """for m := 1 to k[9] do begin
      for i := 2 to n do for j := 1 to 3 do grid[i, j] := grid[i, j] * 0.5 + j;
      s := s + grid[m, 2] end"""
    loops = loops_of(vpc, "--target=s3800", one_loop(folder, loop))[2:5]
    assert "collapsed into one loop, flat" in [change["text"] for change in loops[1]["changes"]]
    assert "grid[i, j] (line" in loops[0]["reason"] and "..." not in loops[0]["reason"], loops[0]


def test_one_obstacle_to_lanes_and_threads_is_one_message(vpc, folder):
    text = """program p(output); var i: integer;
    procedure show(n: integer);
    begin if n > 0 then begin show(n - 1); write(n); show(n - 1) end end;
    begin for i := 1 to 9 do show(i) end."""
    (message,) = messages_of(loops_of(vpc, "--machine=avx2", save(folder, "p.pas", text)), "V201")
    assert message["against_vector"] and message["against_threads"] and "'show'" in message["text"]

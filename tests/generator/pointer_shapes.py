"""Whole Free Pascal programs for `separate`: loops through raw pointers that may overlap, nests on
rows that may be shared, short totals and running extremes.

    python3 -m tests.generator.pointer_shapes FIRST_SEED COUNT
"""

import random
import sys
from pathlib import Path

from tests.generator.aimed import PREPARED, Finding, compare_runs, main
from tests.generator.trials import random_pipeline
from tests.runner.compiler import Compiler

ELEMENTS = ("byte", "smallint", "longint", "longint", "int64")
POINTERS, MATRICES = ("p", "q", "r"), ("a", "b", "c")


class Writer:
    """Every pointer has 200 elements on either side, and every row and table 2 beyond its ends."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def heading(self, index: str, first: str = "2") -> str:
        return self.pick(*[f"for {index} := {first} to n do"] * 3, f"for {index} := n downto 2 do")

    def pointed(self, *subscripts: str) -> str:
        pointer = self.pick(*POINTERS, "h^.data")
        return f"{pointer}[{self.pick(*subscripts)} + {self.chance.randint(-2, 2)}]"

    def assignment(self, *places: str) -> str:
        target, first, second = places
        value = self.pick(
            f"{first} + 3 * {second}", f"{target} - {first}", f"Max({first}, {second} - 2)"
        )
        guard = self.pick("", "", "", f"if odd({second}) then ")
        total = self.pick("", "", f"; total := total + {first}")
        return f"begin {guard}{target} := {value}{total} end"

    def indexed(self) -> str:
        index = self.pick("i", "i", "wide")
        subscripts = (index, index, f"2 * {index}", f"n - {index}", f"{index} * m", "m")
        return f"{self.heading(index)} " + self.assignment(
            *(self.pointed(*subscripts) for _ in range(3))
        )

    def walk(self) -> str:
        step = self.pick("1", "1", "2", "-1", "m")
        places = (self.pick("u^", "v^", "u[1]", "v[-1]", "r[m]") for _ in range(3))
        heading = self.pick("for i := 1 to n do", "while u < p + n do", "while u <> p + n do")
        loop = f"{heading} begin {self.assignment(*places)}; Inc(u); Inc(v, {step}) end"
        return f"u := p; v := q; {loop}; total := total + (v - q)"

    def flat_nest(self) -> str:
        subscripts = ("i * n + j", "i * n + j", "j * n + i", "j", "i")
        body = self.assignment(*(self.pointed(*subscripts) for _ in range(3)))
        return f"{self.heading('i')} {self.heading('j')} {body}"

    def element(self, *indices: str) -> str:
        row, column = (self.pick(*indices) + self.pick("", "", " + 1", " - 1") for _ in range(2))
        return self.pick(*[f"{name}[{row}, {column}]" for name in MATRICES], f"x[{column}]")

    def row_nest(self) -> str:
        target = f"{self.pick(*MATRICES)}[i, j]"
        inner = self.heading("j", self.pick("2", "2", "i"))
        if self.chance.random() < 0.5:
            body = self.assignment(target, self.element("i", "j"), self.element("i", "j", "m"))
            return f"{self.heading('i')} {inner} {body}"
        body = self.assignment(
            target, f"{self.pick(*MATRICES)}[i, k]", f"{self.pick(*MATRICES)}[k, j]"
        )
        if self.chance.random() < 0.5:
            return f"{self.heading('i')} {self.heading('k')} {inner} {body}"
        swap = self.pick("", "t := a[k]; a[k] := a[m]; a[m] := t;")
        return f"{self.heading('k')} begin {swap} for i := k + 1 to n do {inner} {body} end"

    def sharing(self) -> str:
        first, second = self.pick(*MATRICES), self.pick(*MATRICES)
        row, other = self.chance.randint(0, 12), self.chance.randint(0, 12)
        offset = self.chance.randint(-14, 14)
        return self.pick(
            f"{first}[{row}] := {second}[{other}]",
            f"{first} := {second}",
            f"x := {first}[{row}]",
            f"{self.pick(*POINTERS, 'h^.data')} := base + {self.pick('300', '700')} + {offset}",
        )

    def program(self) -> str:
        shapes = (self.indexed, self.walk, self.flat_nest, self.row_nest, self.row_nest)
        loops = [self.chance.choice(shapes)() for _ in range(3)]
        changes = ";\n      ".join(f"{turn}: {self.sharing()}" for turn in range(1, 7))
        statements = ";\n    ".join(loops)
        is_checked = self.chance.random() < 0.3
        element = "int64" if is_checked else self.pick(*ELEMENTS)
        total = "int64" if is_checked else self.pick("byte", "smallint", "int64")
        cut = f"7: SetLength({self.pick(*MATRICES)}[5], 12)" if is_checked else ""
        return f"""program pointers;
{{$mode objfpc}}{"{$R+}" if is_checked else ""}
uses Math;
type element = {element}; cursor = ^element; row = array of element;
  header = record data: cursor end;
var base, p, q, r, u, v: cursor; h: ^header; a, b, c: array of row; x, t: row;
  n, m, i, j, k, turn: longint; wide: int64; total: {total};
begin
  read(n, m); GetMem(base, 1800 * SizeOf(element)); GetMem(h, SizeOf(header));
  p := base + 300; q := base + 700; r := base + 1100; h^.data := base + 1500;
  for i := 0 to 1799 do base[i] := i * i mod 97;
  SetLength(a, 15, 15); SetLength(b, 15, 15); SetLength(c, 15, 15); SetLength(x, 15);
  for i := 0 to 224 do begin
    a[i div 15, i mod 15] := i mod 11; b[i div 15, i mod 15] := i mod 7; x[i mod 15] := i
  end;
  for turn := 0 to 7 do begin
    case turn of
      {changes};
      {cut}
    end;
    {statements};
    wide := 0;
    for i := 0 to 1799 do wide := wide * 3 + base[i];
    for i := 0 to 14 do for j := 0 to 14 do wide := wide * 5 + a[i, j] - b[i, j] xor c[i, j] + x[j];
    writeln(wide, ' ', total)
  end
end.
"""


def try_seed(vpc: Compiler, seed: int, folder: Path) -> Finding:
    writer = Writer(seed)
    source = folder / f"pointers{seed}.pas"
    source.write_text(writer.program())
    stdin = f"{writer.pick('12', '12', '11', '2', '0')} {writer.pick('3', '2')}"
    other = f"{PREPARED},hoist-checks,simplify,separate,{random_pipeline(vpc, writer.chance)}"
    settings = [[f"--passes={passes}"] for passes in (vpc.default_passes, other)]
    return compare_runs(vpc, source, stdin, settings, "runtime error: index 1")


if __name__ == "__main__":
    sys.exit(main(try_seed))

"""Whole Free Pascal programs for `vectorize` and `simplify`: loops that may end early, whose
counters, totals and arrays have integer types of every width, and wrap.

    python3 -m tests.generator.width_shapes FIRST_SEED COUNT
"""

import random
import sys
from pathlib import Path

from tests.generator.aimed import Finding, compare_runs, main
from tests.generator.trials import random_pipeline
from tests.runner.compiler import Compiler

TYPES = ("byte", "shortint", "word", "smallint", "longint", "cardinal", "int64")
KERNEL_COUNT = 6


class Writer:
    """There is an array of each type. All counters stay in 0..120, and `z` has a 0 at 58."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def element(self) -> str:
        return f"{self.pick(*TYPES)}s[{self.pick('i', 'i', 'i + 1', '121 - i', 'longint(i)')}]"

    def number(self, depth: int = 2) -> str:
        if depth == 0 or self.chance.random() < 0.45:
            return self.pick(*[self.element()] * 3, "i", "k", self.pick("1", "3", "255", "30000"))
        left, right = self.number(depth - 1), self.number(depth - 1)
        return self.pick(
            f"{self.pick(*TYPES)}({left})",
            f"({left} {self.pick('div 3', 'div 4', 'mod 7', 'shr 2', 'shl 3', 'and 255')})",
            *[f"({left} {self.pick('+', '+', '-', '*', 'xor', 'and')} {right})"] * 2,
        )

    def condition(self) -> str:
        comparison = f"{self.number(1)} > {self.number(1)}"
        return self.pick(comparison, f"odd({self.element()})", "i > k", "odd(i)")

    def assignment(self) -> str:
        total, term, element = self.pick("r", "s", "t"), self.number(), self.element()
        return self.pick(
            *[f"{element} := {self.pick(term, term, total)}"] * 3,
            *[f"{total} := {total} {self.pick('+', '+', 'xor', '* 3 +')} {term}"] * 4,
            f"{total} := {self.pick(*TYPES)}({total} {self.pick('+', '-', '*')} {term})",
            f"{total} := {self.pick('i', term, f'-{total}', f'not {total}')}",
            self.pick(f"inc({total})", f"dec({total}, 3)"),
            f"if {element} > {total} then begin {total} := {element}; at := i end",
        )

    def statement(self) -> str:
        first, second = self.assignment(), self.assignment()
        return self.pick(
            *[first] * 7,
            f"if {self.condition()} then {first}",
            f"if {self.condition()} then begin {first} end else {second}",
            f"for j := 1 to {self.pick('3', 'bytes[i] and 3')} do {first}",
        )

    def loop(self) -> str:
        statements = [self.statement() for _ in range(self.chance.randint(1, 3))]
        if self.chance.random() < 0.55:
            ends = self.pick("z[i] = 0", "i > k + 40", f"(z[i] = 0) and ({self.condition()})")
            leaves = f"if {ends} then {self.pick('break', 'begin at := i; break end')}"
            statements.insert(self.chance.randint(0, len(statements)), leaves)
        body = "; ".join(statements)
        return self.pick(
            *[f"for i := {self.pick('1 to n', '1 to n', 'n downto 1')} do begin {body} end"] * 5,
            f"i := 1; while z[i] <> 0 do begin {body}; inc(i) end",
            f"i := 1; while i <= n do begin {body}; inc(i, {self.pick('1', '2', '3')}) end",
            f"i := n; while i > 0 do begin {body}; dec(i) end",
            f"i := 1; repeat {body}; inc(i) until (z[i] = 0) or (i > n)",
            f"i := 1; while not found do begin {body}; found := z[i] = 0; inc(i) end",
        )

    def kernel(self, name: str) -> str:
        scalars = " ".join(f"{scalar}: {self.pick(*TYPES)};" for scalar in "irst")
        return f"""procedure {name}(n, k: longint);
var {scalars} j, at: longint; found: boolean;
begin
  r := {self.pick("0", "5", "100")}; s := k; t := 1; at := 0; found := false;
  {self.loop()};
  writeln('{name} ', r, ' ', s, ' ', t, ' ', at)
end;
"""

    def program(self) -> str:
        names = [f"kernel{number}" for number in range(KERNEL_COUNT)]
        factors = {name: self.chance.randrange(1 << 30) for name in TYPES}
        filling = "; ".join(f"{name}s[i] := int64(i * i) * {factors[name]} shr 3" for name in TYPES)
        return f"""program widths;
var z: array[0..125] of longint; i: longint; sum: int64;
  {" ".join(f"{name}s: array[0..125] of {name};" for name in TYPES)}
{"".join(self.kernel(name) for name in names)}
begin
  for i := 0 to 125 do begin z[i] := ord(i mod 59 <> 58); {filling} end;
  for i := 0 to 1 do begin {"; ".join(f"{name}(110 - 104 * i, 50 - 47 * i)" for name in names)} end;
  sum := 0;
  for i := 0 to 125 do sum := sum * 31 + {" + ".join(f"{name}s[i]" for name in TYPES)};
  writeln(sum)
end.
"""


def try_seed(vpc: Compiler, seed: int, folder: Path) -> Finding:
    writer = Writer(seed)
    source = folder / f"widths{seed}.pas"
    source.write_text(writer.program())
    other = f"promote,{random_pipeline(vpc, writer.chance)},vectorize"
    settings = [[f"--passes={passes}"] for passes in (vpc.default_passes, other)]
    return compare_runs(vpc, source, "", settings, None)


if __name__ == "__main__":
    sys.exit(main(try_seed))

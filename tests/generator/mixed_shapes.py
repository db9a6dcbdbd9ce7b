"""Whole Free Pascal programs for the passes on nests and recursions: indices, totals and
parameters of every width, `break`, `continue` and `exit`, dynamic arrays, and checks by directive.

    python3 -m tests.generator.mixed_shapes FIRST_SEED COUNT
"""

import random
import sys
from pathlib import Path

from tests.generator.aimed import Finding, compare_runs, main
from tests.generator.trials import CELL_COUNTS, random_pipeline, with_small_parameters
from tests.runner.compiler import Compiler

# Each integer type, with values at which a count that goes on for 13 steps is in danger.
ORIGINS = {
    "byte": (120, 243),
    "shortint": (-128, 115),
    "word": (32760, 65523),
    "smallint": (-32768, 32755),
    "longint": (-(2**31), 2**31 - 13),
    "cardinal": (2**31 - 5, 2**32 - 13),
    "int64": (-(2**31) - 5, 2**32 - 5, 2**63 - 13),
    "qword": (2**32 - 5, 2**63 - 5),
}
TYPES = tuple(ORIGINS)
REALS = ("single", "double", "extended")
KERNEL_COUNT = 6


class Writer:
    """A place is a number in 1..13. Arrays reach from 0 to 15, but `ring` has all the bytes."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.places: list[str] = []
        self.scalars: list[str] = []
        self.matrices: list[str] = []

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def subscript(self, usual: str) -> str:
        place, other = self.pick(*[usual] * 5, *self.places), self.pick(*self.places)
        if self.chance.random() < 0.8:
            return place + self.pick("", "", "", "", " + 1", " - 1")
        return self.pick(
            *(f"14 - {place}", f"{place} xor 1", f"{place} shr 1", f"({place} + {other}) and 15"),
            *(f"({place} - 7) mod 4 + 4", f"{self.pick(*TYPES)}({place})", f"not {place} and 15"),
        )

    def element(self) -> str:
        row, column = self.subscript(self.places[0]), self.subscript(self.places[-1])
        return self.pick(
            *[f"{self.pick(*self.matrices)}[{row}, {column}]"] * 6,
            *(
                f"{self.pick('x', 'v')}[{self.pick(row, column)}]",
                f"raw[({row}) shl 4 + ({column})]",
            ),
            f"ring[byte(({row}) * {self.pick('1', '16', '64', '128')} + ({column}) + 250)]",
        )

    def number(self, depth: int = 2) -> str:
        if depth == 0 or self.chance.random() < 0.4:
            elements = [self.element()] * 4 if self.places else []
            return self.pick(*elements, *self.scalars, self.pick("1", "200", "70000"))
        left, right = self.number(depth - 1), self.number(depth - 1)
        return self.pick(
            f"{self.pick(*TYPES)}({left})",
            f"({left} {self.pick('div 3', 'mod 7', 'shr 2', 'shl 3', 'and 255')})",
            *[f"({left} {self.pick('+', '+', '-', '*', 'xor')} {right})"] * 3,
        )

    def condition(self) -> str:
        return self.pick(f"odd({self.number(1)})", f"{self.number(1)} > {self.number(0)}")

    def gathering(self, total: str, term: str) -> str:
        return self.pick(
            *[f"{total} := {total} {self.pick('+', '+', '+', '-', 'xor', 'or', '*')} {term}"] * 4,
            *(f"inc({total})", f"{total} := {term}", f"f := f + {term} / 4"),
            f"if {term} {self.pick('<', '>', '>=')} {total} then {total} := {term}",
            f"if {term} > {total} then begin {total} := {term}; at := {self.scalars[0]} end",
        )

    def statement(self) -> str:
        store = f"{(target := self.element())} := {self.pick('', f'{target} + ')}{self.number()}"
        gathering = self.gathering(self.pick("r", "s", "g"), self.number(1))
        leaving = f"if {self.condition()} then {self.pick('break', 'continue', 'continue', 'exit')}"
        guarded = f"if {self.condition()} then {self.pick(store, gathering)}"
        row, other = self.subscript(self.places[0]), self.subscript(self.places[0])
        bulk = self.pick(
            f"FillChar({self.pick(*self.matrices)}[{row}, 2], 5, byte({self.number(0)}))",
            f"Move({self.pick(*self.matrices)}[{row}, 1], a[{other}, 2], 8)",
            f"d[{row}] := Copy(d[{other}])",
            f"letters[{row} + 1] := chr(byte(ord(letters[{other} + 1]) + {self.number(0)}))",
        )
        real = f"m[{row}, {self.subscript(self.places[-1])}]"
        inexact = self.pick(
            f"{real} := m[{other}, {self.subscript(self.places[-1])}] / 3 + {self.number(0)}",
            *(
                f"f := f + {real}",
                f"if {real} > f then f := {real}",
                f"f := f / 2 + sqrt(abs({real}))",
            ),
        )
        printing = f"write({self.number()}, ' '); if {self.scalars[0]} = n + 9 then halt"
        usual = [*[store] * 12, *[gathering] * 6, *[guarded, inexact] * 3]
        return self.pick(*usual, leaving, bulk, printing)

    def loop(self, indices: str, types: dict[str, str]) -> str:
        index, outer = indices[0], self.pick("n", *self.places)
        origin = self.chance.choice((1, 1, 1, *ORIGINS[types[index]]))
        low, high = self.pick("1", "1", "2", outer), self.pick("n", "n", "13", "3", outer)
        place = index
        if origin != 1:
            low, high = (f"({bound} - 1) + {types[index]}({origin})" for bound in (low, high))
            place = f"{self.pick('', 'longint')}({index} - {types[index]}({origin}) + 1)"
        self.places.append(place)
        self.scalars.insert(0, index)
        parts = [self.statement() for _ in range(self.chance.choice((0, 0, 0, 1)))]
        if indices[1:]:
            total = self.pick("", "", "", "r := 0")
            inner = [self.loop(indices[1:], types) for _ in range(self.chance.choice((1, 1, 2)))]
            parts += [total, *inner, f"{self.element()} := r" if total else ""]
        else:
            parts += [self.statement() for _ in range(self.chance.choice((1, 1, 2)))]
        self.places.pop()
        self.scalars.pop(0)
        body = "; ".join(parts)
        loops = [f"for {index} := {low} to {high} do begin {body} end"] * 4
        loops.append(f"for {index} := {high} downto {low} do begin {body} end")
        if origin == 1:
            start = (
                f"{index} := {low} - 1; while {self.pick(f'{index} < {high}', f'x[{index}] <> 7')}"
            )
            loops.append(f"{start} do begin inc({index}); {body}; if {index} = 13 then break end")
        return self.pick(*loops[: 5 if "continue" in body else 6])

    def nest(self, name: str) -> str:
        types = {scalar: self.pick(*TYPES) for scalar in "ijkrs"}
        self.scalars = ["n"]
        self.matrices = self.chance.choice((["a", "b", "c"], ["a", "b"], ["a", "d"], ["d", "e"]))
        indices = self.pick("i", "ij", "ij", "ij", "ijk")
        loops = [self.loop(indices, types) for _ in range(self.chance.choice((1, 1, 2)))]
        return f"""procedure {name}(n: {self.pick(*TYPES)}; var v: array of element);
var {" ".join(f"{scalar}: {kind};" for scalar, kind in types.items())}
begin r := 100; s := 1;
  {"; ".join(loops)};
  write(r, ' ', s, ' ')
end;
"""

    def branching(self) -> tuple[str, str, str]:
        """The base case, the arguments of the calls, and those of the first call."""
        p, q = (self.pick("p", "p + 1", "p - 100", "p * 3", self.number(1)) for _ in range(2))
        return self.chance.choice(
            (
                ("n < 2", f"n - 1, {p}, q|n - 2, {q}, q + 1", "size div 2, 120, 250"),
                ("n = 0", f"n shr 1, {p}, q - 1|n div 3, p - 1, {q}", "size * 9, 3, 2"),
                ("(n = 0) or (p = 0)", "n - 1, p, q + 99|n, p - 1, q + 99", "size div 3, 3, 1"),
                ("n = 0", f"n - 1, {p}, q + p", "size * 9, 7, 1"),
                ("p >= q", "n, p, (p + q) shr 1|n + 1, (p + q) shr 1 + 1, q", "0, 1, size * 9"),
                ("p > 40", "n + 1, p shl 1, q|n + 1, 2 * p + 1, q", "0, 14 - size, 1"),
            )
        )

    def recursion(self, name: str) -> str:
        self.scalars = ["n", "p", "q"]
        base, arguments, first = self.branching()
        calls = [f"walk({each})" for each in arguments.split("|")]
        term, operator = self.number(1), self.pick("+", "+", "+", "-", "xor", "*", "or")
        leaves = self.pick("", "", f"if odd(i + p) then {self.pick('break', 'continue', 'exit')};")
        work = self.pick("", "", self.gathering("g", self.number(1)), "inc(ring[byte(p)], q)")
        work = (
            self.pick(work, "ring[p] := ring[p] + n", "inc(v[p and 15])")
            if base.startswith("p")
            else work
        )
        bodies = [f"Result := {f' {operator} '.join([*calls, term])}"] * 2
        if len(calls) == 2:
            bodies += [
                f"t := {calls[0]}; Result := {calls[1]}; if t > Result then exit(t)",
                f"t := {calls[0]}; if {self.condition()} then exit(t + 1); exit(t + {calls[1]})",
                f"for i := 1 to {self.pick('2', 'q and 3')} do begin {leaves} "
                f"Result := Result {operator} {calls[1]} + i end",
            ]
        n, p, q, t, i, result = (self.pick(*TYPES) for _ in range(6))
        return f"""procedure {name}(size: longint; var v: array of element);
  function walk(n: {n}; p: {p}; q: {q}): {result};
  var t: {t}; i: {i};
  begin
    Result := 1; {self.pick(work, work, "")};
    if {base} then begin {work}; exit({self.number(1)}) end;
    {self.pick(*bodies)}
  end;
begin write(walk({first}), ' ') end;
"""

    def program(self) -> str:
        names = [f"kernel{number}" for number in range(KERNEL_COUNT)]
        kernels = [self.chance.choice((self.nest, self.nest, self.recursion))(n) for n in names]
        calls = [f"{name}(n, {self.pick('x', 'x', 'a[3]')})" for name in names]
        a, b, c, d, raw, ring, g = (self.pick(*TYPES) for _ in range(7))
        return f"""program mixed;
{{$mode objfpc}}
type element = {a};
var a: array[0..15, 0..15] of element; b: array[0..15, 0..15] of {b}; c: array[0..15, 0..15] of {c};
  d, e: array of array of {d}; x: array[0..15] of element; raw: ^{raw}; ring: array[byte] of {ring};
  m: array[0..15, 0..15] of {self.pick(*REALS)}; g: {g}; at: int64; f: {self.pick(*REALS)}; letters: string; i, n: longint;
{"".join(kernels[:-1])}{self.pick("", "{$R+}", "{$Q+}", "{$R+}{$Q+}")}
{kernels[-1]}{{$R-}}{{$Q-}}
procedure show;
var i, j: longint; sum: int64;
begin
  sum := 0;
  for i := 0 to 15 do for j := 0 to 15 do
    sum := sum * 31 + a[i, j] + b[i, j] + c[i, j] + d[i, j] + e[i, j] + x[j] + raw[16 * i + j] + ring[16 * i + j];
  for i := 0 to 255 do f := f + m[i shr 4, i and 15];
  writeln(sum, ' ', g, ' ', at, ' ', f, ' ', letters)
end;
begin
  read(n); SetLength(d, 16, 16); SetLength(e, 16, 16); GetMem(raw, 2048); letters := StringOfChar('a', 16);
  for i := 0 to 255 do begin
    a[i shr 4, i and 15] := i * i mod 101; b[i shr 4, i and 15] := 90 - i; d[i shr 4, i and 15] := i * 77;
    raw[i] := i xor 85; ring[i] := i * 9; x[i shr 4] := i mod 11; m[i shr 4, i and 15] := i mod 23
  end;
  {"; ".join(calls[:-1])}; show; {calls[-1]}; show
end.
"""


def try_seed(vpc: Compiler, seed: int, folder: Path) -> Finding:
    writer = Writer(seed)
    chance = writer.chance
    source = folder / f"mixed{seed}.pas"
    source.write_text(writer.program())
    orders = (vpc.default_passes, random_pipeline(vpc, chance))
    settings = [[f"--passes={with_small_parameters(passes, chance)}"] for passes in orders]
    if seed % 3 == 0:
        settings[0] += ["--machine=ap1000", f"--cells={chance.choice(CELL_COUNTS)}"]
    return compare_runs(vpc, source, writer.pick("13", "13", "12", "5"), settings, "runtime error")


if __name__ == "__main__":
    sys.exit(main(try_seed))

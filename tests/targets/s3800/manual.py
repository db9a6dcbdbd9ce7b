"""Makes the lists of docs/s3800-machine.md from the machine's tables. Run it to renew them."""

import re
from collections.abc import Iterable, Iterator

from tests.runner.compiler import ROOT

MANUAL = ROOT / "docs/s3800-machine.md"
MACHINE = ROOT / "targets/s3800/machine"

OPERAND_WORDS = {"x": "V/S", "U": "S", "p": "pair", "d": "D(B)", "n": "word"}


def rows(file: str, macro: str) -> Iterator[list[str]]:
    """The fields of each row, with the file's own string macros put in."""
    text = (MACHINE / file).read_text()
    strings = dict(re.findall(r'^#define (\w+) "(.*)"$', text, re.MULTILINE))
    for row in re.findall(rf"^{macro}\((.*)\)$", text, re.MULTILINE):
        fields = re.findall(r'"[^"]*"|[^,\s]+', row)
        yield [strings.get(field, field.strip('"')) for field in fields]


def table(heading: list[str], body: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in (heading, *body)]
    return lines[0] + "|---" * len(heading) + "|\n" + "".join(lines[1:])


def scalar_list() -> str:
    names: dict[str, list[str]] = {}
    for name, _, _, _, meaning in rows("instructions.def", "SCALAR"):
        names.setdefault(meaning, []).append(f"`{name}`")
    entries = [f"{' '.join(group)} {meaning}" for meaning, group in names.items()]
    return ";\n".join(entries) + ".\n"


def operand_words(letters: str) -> str:
    words = [OPERAND_WORDS.get(letter, letter.upper()) for letter in letters.rstrip("?")]
    return ",".join(words) + ("[,M]" if letters.endswith("?") else "")


def vector_list() -> str:
    return table(
        ["Code", "Instruction", "Types", "Meaning"],
        (
            [code[2:], f"`{name} {operand_words(operands)}`", types, meaning.replace("*", "×")]
            for name, code, operands, types, _, meaning in rows("instructions.def", "VECTOR")
        ),
    )


def parameter_list() -> str:
    return table(
        ["Parameter", "Value", "Standing", "Meaning"],
        (
            [f"`{name}`", value, standing.lower(), meaning]
            for name, value, standing, meaning in rows("timing.def", "PARAMETER")
        ),
    )


def renewed_manual() -> str:
    text = MANUAL.read_text()
    lists = {"scalar": scalar_list(), "vector": vector_list(), "parameter": parameter_list()}
    for name, body in lists.items():
        start = f"<!-- {name} list -->\n"
        before, rest = text.split(start)
        text = before + start + f"\n{body}\n" + rest[rest.index("<!-- end -->") :]
    return text


if __name__ == "__main__":
    MANUAL.write_text(renewed_manual())

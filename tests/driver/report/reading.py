"""What the tests of reports share."""

import json
from pathlib import Path
from typing import Any

from tests.runner.compiler import Compiler

Json = dict[str, Any]


def report_of(vpc: Compiler, *words: str | Path) -> Json:
    result = vpc("report", "--format=json", *words)
    assert result.status == 0, result
    report: Json = json.loads(result.out.encode("latin-1").decode("utf-8"))
    assert report["version"] == 1
    return report


def loops_of(vpc: Compiler, *words: str | Path) -> list[Json]:
    return list(report_of(vpc, *words)["loops"])


def messages_of(loops: list[Json], code: str) -> list[Json]:
    return [message for loop in loops for message in loop["messages"] if message["code"] == code]

"""Running vpc, and other commands, under a time limit."""

import functools
import json
import os
import random
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CPU_LEVELS = ("generic", "avx2", "avx512")
REFUSED, USAGE, RUNTIME_ERROR, FAULT, WRONG_ANSWER = 1, 2, 3, 4, 5
TIME_LIMIT = 120.0

Flags = Sequence[str]


@dataclass(frozen=True)
class Result:
    """What a command did. Its streams are bytes, held as Latin-1 so that any of them fits."""

    command: str
    status: int | None  # None if it ran out of time
    out: str
    err: str


def execute(
    words: Sequence[str | Path],
    *,
    folder: Path | None = None,
    stdin: bytes = b"",
    environment: Mapping[str, str] | None = None,
    time_limit: float = TIME_LIMIT,
) -> Result:
    command = [str(word) for word in words]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        cwd=folder,
        env={**os.environ, **(environment or {})},
        process_group=0,
    ) as child:
        try:
            out, err = child.communicate(stdin, time_limit)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            return Result(shlex.join(command), None, "", f"no answer in {time_limit:g} s")
    return Result(
        shlex.join(command), child.returncode, out.decode("latin-1"), err.decode("latin-1")
    )


class Compiler:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def __call__(self, *words: str | Path, **settings: Any) -> Result:
        """Runs vpc. The settings are those of execute()."""
        return execute([self.path, *words], **settings)

    @functools.cached_property
    def passes(self) -> list[dict[str, Any]]:
        return list(json.loads(self("passes", "--format=json").out)["passes"])

    @functools.cached_property
    def default_passes(self) -> str:
        return str(json.loads(self("passes", "--format=json").out)["default"])

    @functools.cached_property
    def cpu_levels(self) -> list[str]:
        """The levels that this machine has: a program built for another refuses to start."""
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "empty.pas")
            source.write_text("program empty; begin end.")
            return [c for c in CPU_LEVELS if self("run", f"--cpu={c}", source).status != USAGE]

    def random_passes(self, chance: random.Random) -> str:
        """A list with repeats and omissions, in which some parameters have random values."""
        steps = chance.choices(self.passes, k=2 * len(self.passes))
        return ",".join(step["name"] + _random_parameters(step, chance) for step in steps)


def _random_parameters(step: Mapping[str, Any], chance: random.Random) -> str:
    settings = [
        f"{p['name']}={chance.randint(p['least'], min(p['greatest'], 4 * p['default'] + 4))}"
        for p in step["parameters"]
        if chance.random() < 0.25
    ]
    return f"({','.join(settings)})" if settings else ""

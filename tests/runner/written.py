"""Tests that are code: Check programs, and Python functions that drive the command."""

import importlib
import tempfile
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tests.runner.compiler import ROOT, Compiler, execute
from tests.runner.test import Failure, Test, name_of


def check_program(program: Path) -> None:
    result = execute([program], folder=ROOT)
    if result.status != 0:
        raise Failure(result.out + result.err)


def collect_check_programs(build: Path) -> Iterator[Test]:
    for source in sorted((ROOT / "tests").rglob("*_test.c")):
        program = build.resolve() / source.relative_to(ROOT).with_suffix("")
        yield Test(name_of(source), partial(check_program, program))


def check_function(function: Callable[[Compiler, Path], None], vpc: Compiler) -> None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            function(vpc, Path(folder))
        except AssertionError as error:
            raise Failure(traceback.format_exc(limit=-2)) from error


def collect_functions(vpc: Compiler, wide: bool) -> Iterator[Test]:
    """Each test_NAME(vpc, folder) of each NAME_test.py. The folder is new and empty. Those
    named test_wide_NAME are slow, and belong to the wide run alone."""
    for source in sorted((ROOT / "tests").rglob("*_test.py")):
        module = importlib.import_module(".".join(source.relative_to(ROOT).with_suffix("").parts))
        for name, function in vars(module).items():
            if name.startswith("test_") and (wide or not name.startswith("test_wide_")):
                test = partial(check_function, function, vpc)
                yield Test(name_of(source, name.removeprefix("test_")), test)

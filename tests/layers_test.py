"""Includes point one way."""

import re

from tests.runner.compiler import ROOT

# A folder may include itself, these, and whatever they may include.
MAY_INCLUDE = {
    "support": [],
    "runtime": [],
    "ir": ["support"],
    "phase1": ["ir"],
    "analyses": ["ir"],
    "phase2": ["analyses"],
    "phase3": ["analyses"],
    "targets/host": ["phase3", "runtime"],
    "targets/vm": ["phase3", "runtime"],
    "targets/s3800": ["phase3", "runtime"],
    "targets/ap1000": ["targets/host"],
    "driver": ["phase1", "phase2", "targets/ap1000", "targets/s3800", "targets/vm"],
}

INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
SUFFIXES = (".c", ".h", ".def", ".l", ".y")


def reach(layer):
    return {layer}.union(*map(reach, MAY_INCLUDE[layer]))


def layer_of(path):
    return next((layer for layer in MAY_INCLUDE if path.startswith(layer + "/")), None)


def test_includes_keep_to_the_layers(vpc, folder):
    tops = {layer.partition("/")[0] for layer in MAY_INCLUDE}
    files = [path for top in tops for path in (ROOT / top).rglob("*") if path.suffix in SUFFIXES]
    assert len(files) > len(MAY_INCLUDE)
    for path in files:
        name = str(path.relative_to(ROOT))
        assert layer_of(name), f"{name} is in no layer"
        for included in INCLUDE.findall(path.read_text()):
            if (path.parent / included).exists() and "/" not in included:
                continue  # a file that is compiled with programs, away from this tree
            allowed = ".." not in included and layer_of(included) in reach(layer_of(name))
            assert allowed, f"{name} includes {included}"

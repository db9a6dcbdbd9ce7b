"""Times each kernel under vpc and Free Pascal, and its C twin under GCC and Clang."""

import argparse
import math
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KERNELS = Path(__file__).resolve().parent / "kernels"

# The C compilers get every option that keeps reals strict, and a second try each.
C_FLAGS = "-O3 -march=native -fno-math-errno -fno-trapping-math -ffp-contract=off".split()
C_COMPILERS = {
    "gcc": ["gcc"],
    "gcc-unrolled": ["gcc", "-funroll-loops", "-mprefer-vector-width=512"],
    "clang": ["clang-19"],
    "polly": ["clang-19", "-mllvm", "-polly"],
}


def build(kernel: Path, vpc: list[str], folder: Path) -> dict[str, Path]:
    """Returns each contender's executable."""
    commands = {
        "vpc": [*vpc, "-o", f"{folder}/vpc", str(kernel)],
        "fpc": ["fpc", "-Miso", "-O3", f"-FE{folder}", f"-o{folder}/fpc", str(kernel)],
    }
    twin = str(kernel.with_suffix(".c"))
    for name, compiler in C_COMPILERS.items():
        commands[name] = [*compiler, *C_FLAGS, twin, "-lm", "-o", f"{folder}/{name}"]
    for command in commands.values():
        try:
            result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        except FileNotFoundError:
            sys.exit(f"{command[0]} is missing; run 'make deps'")
        if result.returncode != 0:
            sys.exit(f"{shlex.join(command)} failed:\n{result.stdout}{result.stderr}")
    return {name: folder / name for name in commands}


def same_word(word: str, wanted: str) -> bool:
    """Compilers differ in how they round: a real may be off in its last or its tenth digit."""
    if not all(re.fullmatch(r"-?\d+\.\d+", number) for number in (word, wanted)):
        return word == wanted
    last_digit = 10.0 ** -len(wanted.partition(".")[2])
    return math.isclose(float(word), float(wanted), rel_tol=1e-9, abs_tol=1.01 * last_digit)


def time_run(executable: Path, kernel: Path) -> float:
    with kernel.with_suffix(".in").open("rb") as stdin:
        start = time.perf_counter()
        result = subprocess.run([executable], stdin=stdin, capture_output=True, text=True)
        seconds = time.perf_counter() - start
    words, wanted = result.stdout.split(), kernel.with_suffix(".out").read_text().split()
    if (
        result.returncode != 0
        or len(words) != len(wanted)
        or not all(map(same_word, words, wanted))
    ):
        sys.exit(f"{kernel.stem}: {executable.name} gives a wrong result")
    return seconds


def measure(kernel: Path, vpc: list[str], runs: int) -> dict[str, float]:
    """The least time of each contender. They take turns, so that they share the machine's noise."""
    with tempfile.TemporaryDirectory() as folder:
        executables = build(kernel, vpc, Path(folder))
        rounds = [{n: time_run(e, kernel) for n, e in executables.items()} for _ in range(runs)]
    return {name: min(times[name] for times in rounds) for name in executables}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m benchmarks.bench", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the kernels' names")
    parser.add_argument("--vpc", default="build/vpc", help="the compiler")
    parser.add_argument("--flags", default="", help="its options, as in --flags='--cpu=avx2 -O1'")
    parser.add_argument("--runs", type=int, default=3, help="of each executable; the least counts")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    kernels = [k for k in sorted(KERNELS.glob("*.pas")) if re.search(arguments.only, k.stem)]
    if not kernels:
        sys.exit(f"no kernel matches '{arguments.only}'")

    os.environ["OMP_NUM_THREADS"] = "1"
    print(f"{'':20}{'seconds':>32}{'speed-up over':>20}")
    print(f"{'kernel':20}{'vpc':>8}{'fpc':>8}{'gcc':>8}{'clang':>8}{'fpc':>10}{'best C':>10}")
    over_fpc, over_c = [], []
    for kernel in kernels:
        times = measure(kernel, [arguments.vpc, *shlex.split(arguments.flags)], arguments.runs)
        gcc, clang = min(times["gcc"], times["gcc-unrolled"]), min(times["clang"], times["polly"])
        over_fpc.append(times["fpc"] / times["vpc"])
        over_c.append(min(gcc, clang) / times["vpc"])
        seconds = "".join(f"{s:8.3f}" for s in (times["vpc"], times["fpc"], gcc, clang))
        print(f"{kernel.stem:20}{seconds}{over_fpc[-1]:10.2f}{over_c[-1]:10.2f}", flush=True)
    means = "".join(f"{statistics.geometric_mean(ratios):10.2f}" for ratios in (over_fpc, over_c))
    print(f"{'geometric mean':52}{means}")


if __name__ == "__main__":
    main()

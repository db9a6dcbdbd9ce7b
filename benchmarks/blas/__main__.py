"""Times the textbook matrix product beside OpenBLAS's, on one thread."""

import os
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import Parser, least_times, run, time_run

PRODUCT = Path(__file__).resolve().parent / "product.pas"
BLAS = "OpenBLAS"


def build(vpc: str, folder: Path) -> dict[str, Path]:
    commands: dict[str, list[str | Path]] = {
        BLAS: ["gcc", "-O2", PRODUCT.with_suffix(".c"), "-lopenblas"],
        **{f"--fp={rule}": [vpc, f"--fp={rule}", PRODUCT] for rule in ("fast", "strict")},
    }
    for name, command in commands.items():
        run([*command, "-o", folder / name])
    return {name: folder / name for name in commands}


def main() -> None:
    parser = Parser("blas", __doc__)
    parser.add_runs()
    arguments = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    size, products = map(int, PRODUCT.with_suffix(".in").read_text().split())

    with tempfile.TemporaryDirectory() as folder:
        executables = build(arguments.vpc, Path(folder))
        core = run([executables[BLAS]], "1 1").stderr
        timers = {name: partial(time_run, path, PRODUCT) for name, path in executables.items()}
        least = least_times(timers, arguments.runs)
    print(f"n = {size}; {BLAS} runs its kernel for {core.strip()}")
    for name, seconds in least.items():
        rate = 2 * size**3 * products / seconds / 1e9
        print(f"{name:12}{rate:6.1f} Gflop/s{least[BLAS] / seconds:6.0%}")


if __name__ == "__main__":
    main()

"""Runs the kernels on the simulated S-3800, and reads the counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import KERNELS, children_seconds, input_with_rounds, pipeline_steps, run

# A kernel keeps its own sizes here, but runs twice, with these numbers of rounds. The difference
# between the two runs leaves out the scalar code that makes up its data.
ROUNDS = {
    "collapse-layers": (1, 51),
    "collapse-species": (1, 101),
    "collapse-triangle": (1, 51),
    "loop-argmax": (1, 3),
    "loop-axpy": (1, 201),
    "loop-csr": (1, 11),
    "loop-dot": (1, 101),
    "loop-knapsack": (1, 2),
    "loop-text": (1, 21),
    "loop-wave": (1, 51),
    "nest-column": (1, 3),
    "nest-floyd": (0, 1),
    "nest-jacobi": (1, 5),
    "nest-lu": (0, 1),
    "nest-matmul": (0, 1),
    "nest-nbody": (0, 1),
    "recursion-quad": (1, 101),
    "recursion-queens": (0, 1),
    "recursion-ranksum": (1, 4),
    "recursion-tree": (1, 11),
    "while-collatz": (0, 1),
    "while-mandel": (0, 1),
    "while-search": (1, 501),
    "while-sweep": (1, 101),
}

# The passes that restructure a program so that more than its innermost counted loops vectorize.
METHODS = ("collapse", "while-split", "breadth-first")


@dataclass(frozen=True)
class Run:
    output: str
    counts: dict[str, float]
    seconds: float  # of this computer's processor, compiling included


@dataclass(frozen=True)
class Rounds:
    """What the added rounds of a kernel cost."""

    output: str
    cycles: float
    flops: float


@dataclass(frozen=True)
class Vpc:
    path: str
    flags: Sequence[str]

    def run(self, program: Path, stdin: str, *flags: str) -> Run:
        start = children_seconds()
        words = ["run", "--target=s3800", "--stats", *self.flags, *flags, str(program)]
        result = run([self.path, *words], stdin)
        lines = (line.rpartition(": ") for line in result.stderr.splitlines())
        counts = {name: float(number) for name, _, number in lines if " " not in name and name}
        return Run(result.stdout, counts, children_seconds() - start)

    def run_kernel(self, kernel: str, rounds: int, *flags: str) -> Run:
        program = KERNELS / f"{kernel}.pas"
        return self.run(program, input_with_rounds(program, lambda _: rounds), *flags)

    def rounds(self, kernel: str, *flags: str) -> Rounds:
        fewer, more = (self.run_kernel(kernel, count, *flags) for count in ROUNDS[kernel])
        cycles, flops = (more.counts[name] - fewer.counts[name] for name in ("cycles", "flops"))
        return Rounds(more.output, cycles, flops)

    def innermost_only(self) -> str:
        """The option for a pipeline that has none of the methods, and leaves outer loops alone."""
        kept = [name + rest for name, rest in pipeline_steps([self.path]) if name not in METHODS]
        return "--passes=" + ",".join("vectorize(nest=0)" if n == "vectorize" else n for n in kept)

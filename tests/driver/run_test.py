"""`vpc run`, and programs that strain the compiler's stack."""

import os
import signal
import subprocess

from tests.driver.samples import TARGETS, names_in, save
from tests.runner.compiler import execute

DIVIDE = """program divide(input, output, log);
var log: text; n: integer;
begin
  read(n); rewrite(log); writeln(log, n:1); writeln('before');
  writeln(12 div n:1)
end.
"""

ENDLESS = "program endless; begin while true do writeln('more') end."


def test_streams_arguments_and_status_are_the_programs(vpc, folder):
    save(folder, "a.pas", DIVIDE)
    for target in TARGETS:
        words = ["run", target, "a.pas", "--", "--log file"]
        settings = {"folder": folder, "environment": {"TMPDIR": str(folder)}}
        result = vpc(*words, stdin=b"4\n", **settings)
        assert (result.status, result.out, result.err) == (0, "before\n3\n", ""), result
        assert (folder / "--log file").read_text() == "4\n"

        result = vpc(*words, stdin=b"0\n", **settings)
        assert (result.status, result.out) == (3, "before\n"), result
        assert result.err.startswith("a.pas:5: runtime error: ")
        assert names_in(folder) == ["--log file", "a.pas"]


def test_an_interrupt_ends_the_program_and_leaves_nothing(vpc, folder):
    source = save(folder, "a.pas", ENDLESS)
    environment = os.environ | {"TMPDIR": str(folder)}
    for target in TARGETS:
        command = [vpc.path, "run", target, source]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as child:
            assert child.stdout.readline() == b"more\n"
            child.terminate()
            child.communicate(timeout=60)  # returns once no process holds the pipe
            assert child.returncode == -signal.SIGTERM
        assert names_in(folder) == ["a.pas"]


def test_a_closed_pipe_ends_the_run(vpc, folder):
    source = save(folder, "a.pas", ENDLESS)
    for target in TARGETS:
        command = ["sh", "-c", '"$@" | head -n 1', "sh", vpc.path, "run", target, source]
        result = execute(command, environment={"TMPDIR": str(folder)})
        assert result.out == "more\n" and "runtime error: cannot write" in result.err, result
        assert names_in(folder) == ["a.pas"]


def test_stats_go_to_standard_error(vpc, folder):
    source = save(folder, "a.pas", "program a; begin writeln(1:1) end.")
    result = vpc("run", "--target=vm", "--stats", source)
    assert result.out == "1\n" and "scalar-operations: " in result.err, result


def test_deep_nesting_needs_no_large_stack_limit(vpc, folder):
    arms = "".join(f"if n = {arm} then writeln({arm}:1) else " for arm in range(3000))
    total = " + ".join(["n"] * 4000)
    text = f"program a; var n: integer; begin read(n); {arms}; writeln({total}:1) end."
    command = ["prlimit", "--stack=262144", vpc.path, "run", "--target=vm"]
    result = execute([*command, save(folder, "a.pas", text)], stdin=b"2999")
    assert (result.status, result.out) == (0, "2999\n11996000\n"), result.err[:500]


def test_endless_nesting_is_refused_under_a_memory_cap(vpc, folder):
    is_sanitized = b"__asan_init" in vpc.path.read_bytes()  # which reserves terabytes
    cap = [] if is_sanitized else ["prlimit", f"--as={256 << 20}"]
    for code in ("writeln(" + "(" * 10**6, "while true do " * 10**6):
        source = save(folder, "a.pas", f"program a; begin {code} end.")
        result = execute([*cap, vpc.path, "--emit=ir", source])
        assert result.status == 1 and "error: " in result.err, result.err[:500]

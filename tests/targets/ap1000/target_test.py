"""The AP-1000 as a target of the command: its C, and its programs under MPI."""

import os
import signal
import subprocess
import time
from pathlib import Path

from tests.driver.samples import HELLO, names_in, save
from tests.runner.compiler import ROOT, TIME_LIMIT, execute

AP1000 = "--target=ap1000"
PROGRAMS = ROOT / "tests/programs/cells"

ENDLESS = """program endless(input, output);
var {!vpc distribute(block)} u, v: array [1..300] of real; i: integer;
begin
  writeln('running'); flush(output);
  repeat
    for i := 2 to 299 do v[i] := u[i - 1] + u[i + 1];
    u := v
  until false
end.
"""

HALTING = """{$mode objfpc}
var {!vpc distribute(cyclic)} a: array [1..30] of longint; i, sum: longint; name: string;
begin
  readln(name);
  for i := 1 to 30 do a[i] := i * length(name);
  sum := 0;
  for i := 1 to 30 do sum := sum + a[i];
  writeln(name, ' ', sum, ' ', paramstr(1), paramstr(2));
  halt(7)
end.
"""


READING = """program reading(input, output);
var n, count, sum: integer; x, total: real; c: char;
begin
  count := 0; sum := 0; total := 0;
  while not eof do begin
    read(c);
    if c = 'i' then begin read(n); sum := sum + n end
    else if input^ = ' ' then begin read(x); total := total + x end;
    if not eoln then get(input);
    readln; count := count + 1;
    if count mod 5000 = 0 then writeln(count, sum, total)
  end
end.
"""

SCANNING = """{$mode objfpc}
var n, sum, faults: longint; rest: string;
begin
  sum := 0; faults := 0;
  while not seekeof do begin
    {$I-} read(n); {$I+}
    if ioresult <> 0 then inc(faults) else sum := sum + n;
    readln(rest); sum := sum + length(rest)
  end;
  writeln(sum, ' ', faults)
end.
"""


def descendants(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(word) for path in lists for word in path.read_text().split()]
    return [each for child in children for each in (child, *descendants(child))]


def is_running(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_mpi_gives_the_output_and_the_counts_of_the_vm(vpc, folder):
    flags, source = ("--stats", "--cells=4", "--ignore-cost", "-O1"), PROGRAMS / "layouts.pas"
    flags += ("--passes=promote,simplify,inline,promote,simplify,alias,subscript,partition",)
    real = vpc("run", AP1000, *flags, source, folder=folder, environment={"TMPDIR": str(folder)})
    assert (real.status, real.out) == (0, source.with_suffix(".out").read_text()), real
    simulated = vpc("run", "--target=vm", "--machine=ap1000", *flags, source)
    assert real.err.startswith("messages: ") and simulated.err.endswith(real.err), (real, simulated)
    assert names_in(folder) == []


def test_the_first_error_ends_all_with_one_message(vpc, folder):
    result = vpc("run", AP1000, "--cells=3", "first-error.pas", folder=PROGRAMS)
    assert (result.status, result.out) == (3, "before\n"), result
    assert result.err.startswith("first-error.pas:10: runtime error: "), result
    assert result.err.count("\n") == 1, result


def expect_the_answer_of_the_vm(vpc, source, stdin):
    expected = vpc("run", "--target=vm", source, stdin=stdin)
    result = vpc("run", AP1000, "-O0", source, stdin=stdin)
    assert (result.status, result.out, result.err) == (expected.status, expected.out, expected.err)
    return result


def test_a_long_input_is_read_to_its_first_fault(vpc, folder):
    lines = "".join(f"i{k} rest\nr {k}.25e-1\r\n" for k in range(8000))
    source = save(folder, "reading.pas", READING)
    result = expect_the_answer_of_the_vm(vpc, source, f"{lines}i 7x\ni x7\n{lines}".encode())
    assert result.out.count("\n") == 3 and ":7: runtime error: 'x7'" in result.err, result


def test_wide_faults_in_a_long_input_can_be_excused(vpc, folder):
    lines = "".join(f"{k if k % 100 else 'bad'} {'ab' * (k % 5)}\r\n" for k in range(12000))
    source = save(folder, "scanning.pas", SCANNING)
    assert expect_the_answer_of_the_vm(vpc, source, lines.encode()).out.endswith(" 120\n")


def test_wide_an_error_does_not_wait_for_the_other_cells(vpc, folder):
    result = vpc(
        "run", AP1000, "--cells=2", "long-after-error.pas", folder=PROGRAMS, stdin=b"100000000"
    )
    assert (result.status, result.out, result.err.count("\n")) == (3, "start\n", 1), result


def test_wide_mpirun_does_not_use_the_event_method_that_warns_after_an_error(vpc, folder):
    source = save(folder, "empty.pas", "program empty; begin end.")
    result = vpc("run", AP1000, "--cells=1", source, environment={"EVENT_SHOW_METHOD": "1"})
    assert set(result.err.splitlines()) == {"[msg] libevent using: poll"}, result


def test_a_killed_cell_ends_the_whole_program(vpc, folder):
    source = save(folder, "endless.pas", ENDLESS)
    assert vpc(AP1000, "--cells=3", source, folder=folder).status == 0
    pipe = subprocess.PIPE
    with subprocess.Popen(folder / "endless", stdin=pipe, stdout=pipe, stderr=pipe) as program:
        try:
            assert program.stdout and program.stdout.readline() == b"running\n"
            processes = descendants(program.pid)
            assert len(processes) == 5  # mpirun, the host and the cells
            os.kill(processes[-1], signal.SIGKILL)
            _, errors = program.communicate(timeout=TIME_LIMIT)
        finally:
            program.terminate()
    assert program.returncode != 0 and errors.count(b"\n") == 1 and b"Killed" in errors, errors
    deadline = time.monotonic() + TIME_LIMIT
    while any(map(is_running, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_wide_the_executable_runs_alone_and_under_a_plain_mpirun(vpc, folder):
    source = save(folder, "halting.pas", HALTING)
    assert vpc(AP1000, "--cells=2", source, folder=folder).status == 0
    result = execute([folder / "halting", ":", "-n 2"], stdin=b"ab\n")
    assert (result.status, result.out, result.err) == (7, "ab 930 :-n 2\n", ""), result

    mpirun = "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader --mca plm isolated -n"
    own = {"TMPDIR": str(folder)}  # two launchers at once may remove each other's session folder
    result = execute(
        [*mpirun.split(), "3", folder / "halting", "x"], stdin=b"ab\n", environment=own
    )
    assert (result.status, result.out) == (7, "ab 930 x\n"), result
    result = execute([*mpirun.split(), "2", folder / "halting"], environment=own)
    assert result.status == 2 and "start it with 'mpirun -n 3'" in result.err, result


def test_the_c_builds_against_the_headers_alone(vpc, folder):
    source = ROOT / "benchmarks/kernels/nest-lu.pas"
    assert vpc(AP1000, "--cpu=generic", "--emit=c", "-o", folder / "lu.c", source).status == 0
    for header in (ROOT / "targets/ap1000/library").glob("*.c7.h"):
        (folder / header.name).write_bytes(header.read_bytes())
    symbols = {}
    for part in ("HOST", "CELL"):
        command = f"cc -std=c11 -Werror=implicit-function-declaration -I. -DVPC_{part}_ONLY -c lu.c"
        result = execute(command.split(), folder=folder)
        assert result.status == 0, result
        symbols[part] = set(execute(["nm", "-g", "lu.o"], folder=folder).out.split())
    assert {"host_main", "ccreat", "vpc_write_fixed"} <= symbols["HOST"] - symbols["CELL"]
    assert {"cell_main", "xy_brd", "h_send"} <= symbols["CELL"] - symbols["HOST"]
    assert not any(name.startswith("MPI_") for name in symbols["HOST"] | symbols["CELL"])


def test_wrong_usage_and_missing_tools_are_named(vpc, folder):
    source = save(folder, "hello.pas", HELLO)
    for flags, message in (
        (["--cells=2"], "'--cells' needs --target=ap1000"),
        ([AP1000, "--cells=1025"], "'--cells' takes a number from 1 to 1024"),
        (["--machine=ap1000"], "the host target cannot run on the machine 'ap1000'"),
    ):
        result = vpc(*flags, source, folder=folder)
        assert result.status == 2 and message in result.err, result
    result = vpc(AP1000, source, folder=folder, environment={"PATH": str(folder)})
    assert result.status == 2 and "install the packages libopenmpi-dev" in result.err, result

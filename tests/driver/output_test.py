"""Which files a build writes, and that it leaves no others however it ends."""

import contextlib
import os
import pty
import re
import signal
import subprocess
import time

from tests.driver.samples import BROKEN, HELLO, TARGETS, names_in, save
from tests.runner.compiler import ROOT, execute


def install(source, path):
    """Not by this process: a child that another test starts would briefly inherit the open file,
    which could not be executed meanwhile."""
    assert execute(["install", source, path]).status == 0


def fake_c_compiler(folder, script):
    draft = save(folder, "draft", f"#!/bin/sh\n{script}\n")
    install(draft, folder / "cc")
    draft.unlink()
    (folder / "tmp").mkdir(exist_ok=True)
    return {"VPC_CC": str(folder / "cc"), "TMPDIR": str(folder / "tmp")}


def test_the_executable_is_named_after_the_source(vpc, folder):
    (folder / "sub").mkdir()
    name = 'it\'s "a" $(name); %n'
    source = save(folder / "sub", name + ".pas", HELLO)
    assert vpc("-g", source, folder=folder).status == 0
    assert names_in(folder) == [name, "sub"]
    assert execute([folder / name]).out == "hello\n"


def test_a_copy_of_vpc_works_alone(vpc, folder):
    install(vpc.path, folder / "vpc")
    save(folder, "a.pas", HELLO)
    assert execute(["./vpc", "run", "a.pas"], folder=folder).out == "hello\n"


def test_the_source_is_never_overwritten(vpc, folder):
    source = save(folder, "a.pas", HELLO)
    (folder / "soft").symlink_to("a.pas")
    os.link(source, folder / "hard")
    outputs = ["a.pas", "./a.pas", source, f"../{folder.name}/a.pas", "soft", "hard"]
    commands = [["-o", output, "a.pas"] for output in outputs]
    for words in [*commands, ["hard"], ["report", "-oa.pas", "soft"]]:
        result = vpc(*words, folder=folder)
        assert result.status == 2 and "is the source" in result.err, result
    assert source.read_text() == HELLO


def test_nor_is_a_unit_or_an_include_file(vpc, folder):
    parts = {"part.pas": "unit part; interface implementation end.", "body.inc": "writeln"}
    save(folder, "a.pas", "uses part; begin {$I body.inc} end.")
    paths = [save(folder, name, text) for name, text in parts.items()]
    for path in paths:
        result = vpc("--emit=ir", "-o", path, "a.pas", folder=folder)
        assert result.status == 2 and "is the source" in result.err, result
        assert path.read_text() == parts[path.name]


def test_output_to_streams_devices_and_links(vpc, folder):
    source = save(folder, "a.pas", HELLO)
    text = vpc("--emit=ir", source).out
    assert text.startswith("vir 1")
    assert vpc("--emit=ir", "-o", "-", source, folder=folder).out == text
    assert vpc("--emit=ir", "-o", "/dev/stdout", source).out == text
    assert vpc("--emit=ir", "-o", "/dev/null", source).status == 0

    (folder / "link").symlink_to(save(folder, "old", "old"))
    assert vpc("--emit=ir", "-o", folder / "link", source).status == 0
    assert (folder / "link").is_symlink() and (folder / "old").read_text() == text
    assert not os.access(folder / "old", os.X_OK)


def test_c_and_assembly(vpc, folder):
    source = save(folder, "a.pas", HELLO)
    assert "#include" in vpc("--emit=c", source).out
    assert ".text" in vpc("--emit=asm", source).out


def test_two_builds_are_identical(vpc, folder):
    for name in ("first", "second"):
        assert vpc("-o", folder / name, ROOT / "examples/sieve.pas").status == 0
    assert (folder / "first").read_bytes() == (folder / "second").read_bytes()


def test_an_unwritable_output_is_reported(vpc, folder):
    source = save(folder, "a.pas", HELLO)
    for output in ("/dev/full", folder / "missing/a.vir", folder):
        result = vpc("--emit=ir", "-o", output, source)
        assert result.status == 2 and f"cannot write '{output}'" in result.err, result
    assert names_in(folder) == ["a.pas"]


def test_a_write_that_is_cut_short_keeps_the_old_file(vpc, folder):
    save(folder, "out", "old")
    limited = ["prlimit", "--fsize=100", "--core=0", vpc.path]
    result = execute(
        [*limited, "--emit=ir", "-o", "out", ROOT / "examples/heat.pas"], folder=folder
    )
    assert result.status != 0
    assert names_in(folder) == ["out"] and (folder / "out").read_text() == "old"


def test_a_refused_source_keeps_the_old_file(vpc, folder):
    save(folder, "a", "old")
    for target in TARGETS:
        result = vpc(target, save(folder, "a.pas", BROKEN).name, folder=folder)
        assert result.status == 1 and result.err.startswith("a.pas:1:31: error: "), result
    assert names_in(folder) == ["a", "a.pas"] and (folder / "a").read_text() == "old"


def test_a_c_compiler_that_fails_or_is_missing(vpc, folder):
    save(folder, "a.pas", HELLO)
    for script, message in (
        ("echo no room; exit 7", r"failed with status 7\..* It said:\nno room\n$"),
        ("kill -KILL $$", "was ended by signal 9"),
        ("exit 0", "wrote no file"),
    ):
        environment = fake_c_compiler(folder, script)
        result = vpc("a.pas", folder=folder, environment=environment)
        assert result.status == 4 and re.search(message, result.err), result
    (folder / "cc").unlink()
    result = vpc("a.pas", folder=folder, environment=environment)
    assert result.status == 2 and "VPC_CC" in result.err, result
    assert names_in(folder) == ["a.pas", "tmp"] and names_in(folder / "tmp") == []


def test_an_interrupted_build_leaves_nothing(vpc, folder):
    environment = os.environ | fake_c_compiler(folder, f"touch '{folder}/started'; exec sleep 600")
    save(folder, "a.pas", HELLO)
    with subprocess.Popen([vpc.path, "a.pas"], cwd=folder, env=environment) as child:
        while child.poll() is None and not (folder / "started").exists():
            time.sleep(0.01)
        child.terminate()
        assert child.wait(60) == -signal.SIGTERM
    assert names_in(folder) == ["a.pas", "cc", "started", "tmp"] and names_in(folder / "tmp") == []


def on_a_terminal(command, **variables):
    """A terminal hands on its output bit by bit, and marks the end by an error."""
    reader, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    shown = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        with contextlib.suppress(OSError):
            while part := os.read(reader, 4096):
                shown += part
    os.close(reader)
    return shown.decode()


def test_colour_only_on_a_terminal(vpc, folder):
    for words in (["report", ROOT / "examples/sieve.pas"], [save(folder, "a.pas", BROKEN)]):
        piped = vpc(*words, environment={"TERM": "xterm"})
        assert "\033" not in piped.out + piped.err
        assert "\033[" in on_a_terminal([vpc.path, *words])
        assert "\033" not in on_a_terminal([vpc.path, *words], NO_COLOR="1")

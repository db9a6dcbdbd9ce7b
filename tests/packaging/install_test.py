"""What `make install` and `make dist` give. `make distcheck` also builds from the result."""

import re

from tests.runner.compiler import ROOT, execute

VERSION = (ROOT / "VERSION").read_text().strip()


def make(*words, tree=ROOT):
    result = execute(["make", "-s", *words], folder=tree, environment={"MAKEFLAGS": ""})
    assert result.status == 0, result


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def install(vpc, *words):
    make(f"BUILD={vpc.path.parent}", "--assume-old=all", "install", *words)


def test_there_is_one_version(vpc, folder):
    assert vpc("--version").out == f"vpc {VERSION}\n"
    assert (ROOT / "debian/changelog").read_text().startswith(f"vpc ({VERSION}) ")


def test_uninstall_removes_what_install_adds_and_no_more(vpc, folder):
    places = (f"DESTDIR={folder}/a stage", "PREFIX=/opt/vpc")
    prefix = folder / "a stage/opt/vpc"
    install(vpc, *places)
    assert len(files_in(folder)) == len(files_in(prefix))
    assert files_in(prefix) >= {
        "bin/vpc",
        "include/vpc_meta.h",
        "include/vpc/ccell.c7.h",
        "share/man/man1/vpc.1",
        "share/bash-completion/completions/vpc",
        "share/doc/vpc/LICENSE",
        "share/doc/vpc/examples/unit/Makefile",
    }
    readme = (prefix / "share/doc/vpc/README.md").read_text()
    pages = re.findall(r"\]\(((?:docs|examples)/[^)#]+)", readme)
    assert pages and all((prefix / "share/doc/vpc" / page).exists() for page in pages)

    (prefix / "share/doc/vpc/examples/mine.pas").touch()
    make("uninstall", *places)
    assert files_in(prefix) == {"share/doc/vpc/examples/mine.pas"}
    assert not (prefix / "include/vpc").exists()


def test_wide_an_installed_copy_runs_on_every_target(vpc, folder):
    install(vpc, f"PREFIX={folder}")
    result = execute([ROOT / "packaging/try-installed", folder])
    assert result.status == 0, result


def test_wide_the_tarball_gives_itself_again_without_git(vpc, folder):
    first, second = folder / "first.tar.gz", folder / "second.tar.gz"
    make("dist", f"TARBALL={first}")
    assert execute(["tar", "-xf", first], folder=folder).status == 0
    make("--dry-run", "install", tree=folder / f"vpc-{VERSION}")
    make("dist", f"TARBALL={second}", tree=folder / f"vpc-{VERSION}")
    assert first.read_bytes() == second.read_bytes()

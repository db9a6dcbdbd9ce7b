"""The words of the command line, and the statuses of their refusal."""

import json
import re

from tests.driver.samples import HELLO, names_in, save
from tests.runner.compiler import ROOT

WRONG_USAGE = [
    ([], "no source file"),
    (["run"], "no source file"),
    (["missing.pas"], "cannot read 'missing.pas'"),
    (["-o", "out", "."], "cannot read '.'"),
    (["a.pas", "b.pas"], "one source file"),
    (["rnu", "a.pas"], "no command 'rnu'"),
    (["explain", "101", "102"], "one message"),
    (["bench", "--tolerance=", "."], "from 0 to"),
    (["run", "a.pas", "data"], "put '--' before"),
    (["a.pas", "--", "data"], "only 'vpc run'"),
    (["passes", "a.pas"], "takes no file"),
    (["--fast", "a.pas"], "no option '--fast'"),
    (["--emitter=c", "a.pas"], "no option"),
    (["a.pas", "-o"], "'-o' needs a value"),
    (["--target", "vm", "a.pas"], "'--target' needs a value"),
    (["--ignore-cost=yes", "a.pas"], "takes no value"),
    (["-O3", "a.pas"], "-O0|1|2"),
    (["--check=", "a.pas"], "default|none|all"),
    (["--target=z80", "a.pas"], "host, vm"),
    (["--cpu=z80", "a.pas"], "avx2"),
    (["--machine=z80", "a.pas"], "avx512-twins"),
    (["--passes=polish", "a.pas"], "no pass 'polish'"),
    (["--print-after=vectorize", "-O0", "a.pas"], "not in the pipeline"),
    (["run", "--stats", "a.pas"], "add --target=vm"),
    (["run", "--target=vm", "--strip-length=0", "a.pas"], "from 1 to 4096"),
    (["run", "--target=vm", "--strip-length=99999999999999999999", "a.pas"], "from 1 to 4096"),
    (["--target=s3800", "--cpus=5", "a.pas"], "from 1 to 4"),
    (["--cpus=2", "a.pas"], "needs --target=s3800"),
    (["--machine=s3800", "a.pas"], "use --target=s3800"),
    (["--target=s3800", "--machine=avx2", "a.pas"], "use --target=host"),
    (["--target=s3800", "--cpu=avx2", "a.pas"], "'--cpu' does not apply"),
    (["--target=s3800", "--emit=c", "a.pas"], "'--emit=c' does not apply"),
    (["run", "--target=s3800", "--strip-length=4", "a.pas"], "use --target=vm"),
    (["run", "--trace", "a.pas"], "add --target=s3800"),
    (["run", "-o", "out", "a.pas"], "'-o' does not apply"),
    (["--format=json", "a.pas"], "'--format' does not apply"),
    (["--target=vm", "a.pas"], "use 'vpc run'"),
]


def test_wrong_usage_names_the_remedy(vpc, folder):
    save(folder, "a.pas", HELLO)
    for words, message in WRONG_USAGE:
        result = vpc(*words, folder=folder)
        assert (result.status, result.out) == (2, ""), result
        assert result.err.startswith("vpc: ") and message in result.err, result
    assert names_in(folder) == ["a.pas"]


def test_options_may_stand_anywhere(vpc, folder):
    source = save(folder, "a.pas", HELLO)
    result = vpc("-g", "run", "-v", source, "--fp=fast", "-O1", "--target=vm")
    assert (result.status, result.out) == (0, "hello\n"), result
    assert "--target=vm" in result.err


def test_version(vpc, folder):
    assert re.fullmatch(r"vpc \d+\.\d+\.\d+\n", vpc("--version").out)


def test_the_suffix_of_ir_text_may_be_in_capitals(vpc, folder):
    text = vpc("--emit=ir", save(folder, "a.pas", HELLO)).out
    assert vpc("run", "--target=vm", save(folder, "A.VIR", text)).out == "hello\n"


def test_the_manual_has_every_option_of_the_help(vpc, folder):
    result = vpc("run", "--help")
    options = re.findall(r"^  (--[a-z-]+|-\w)", result.out, re.MULTILINE)
    manual = (ROOT / "docs/usage.md").read_text()
    assert result.status == 0 and "--passes" in options
    assert [option for option in options if f"`{option}" not in manual] == []


def test_passes_lists_the_same_in_both_formats(vpc, folder):
    text = vpc("passes").out
    assert vpc.default_passes in text
    for step in vpc.passes:
        assert step["summary"] in text
        for parameter in step["parameters"]:
            assert parameter["least"] <= parameter["default"] <= parameter["greatest"]
            assert parameter["summary"] in text
    assert json.loads(vpc("passes", "--format=json", "-O0").out)["default"] == ""


def test_the_default_pipeline_can_be_fed_back(vpc, folder):
    source = ROOT / "examples/heat.pas"
    usual = vpc("--emit=ir", source).out
    assert usual == vpc("--emit=ir", "-O0", f"--passes={vpc.default_passes}", source).out
    assert usual != vpc("--emit=ir", "--passes=", source).out


def test_print_after_shows_the_ir_of_that_moment(vpc, folder):
    source = ROOT / "examples/sieve.pas"
    result = vpc("--emit=ir", "--passes=promote,simplify", "--print-after=promote", source)
    assert result.err == "; after promote\n" + vpc("--emit=ir", "--passes=promote", source).out

"""What vpc offers to a shell, and what bash makes of it."""

import re

from tests.runner.compiler import ROOT, execute

COMPLETIONS = {
    "ex": "explain explore",
    "-O2 r": "run report",
    "-o out r": "run report",
    "-o r": "",
    "a.pas r": "",
    "--tar": "--target=",
    "--target=": "--target=host --target=vm --target=s3800 --target=ap1000",
    "--cpu=a": "--cpu=avx2 --cpu=avx512",
    "--cpu": "--cpu= --cpus=",
    "--check=n": "--check=none",
    "-O": "-O0 -O1 -O2",
    "--passes=promote,tile(size=8),vec": "--passes=promote,tile(size=8),vectorize",
    "--print-after=al": "--print-after=all --print-after=alias",
    "--print-analysis=d": "--print-analysis=dependence",
    "--sta": "",
    "run --sta": "--stats",
    "run a.pas -- --sta": "",
    "bench --baseline=": "",
    "explain V101": "V101",
}


def complete(vpc, *words):
    result = vpc("--complete", "--", *words)
    assert (result.status, result.err) == (0, ""), result
    return result.out.split()


def test_words_are_completed_in_their_context(vpc, folder):
    for line, expected in COMPLETIONS.items():
        assert complete(vpc, *line.split()) == expected.split(), line
    assert complete(vpc) == []


def test_every_option_and_pass_is_offered(vpc, folder):
    options = re.findall(r"^  (--[a-z-]+=?|-Fu|-Fi|-\w)", vpc("--help").out, re.MULTILINE)
    offered = complete(vpc, "-")
    for command in complete(vpc, ""):
        offered += complete(vpc, command, "-")
    assert set(offered) == set(options)
    assert complete(vpc, "--passes=") == [f"--passes={step['name']}" for step in vpc.passes]


def test_bash_gets_the_part_that_it_replaces(vpc, folder):
    (folder / "ring.pas").touch()
    script = '. "$1"; COMP_LINE=$3 COMP_POINT=${#3}; _vpc "$2" "$4"; echo "${COMPREPLY[*]}"'
    for line, part, expected in [
        ("vpc r", "r", "run report ring.pas"),
        ("vpc run --target=s", "s", "s3800"),
        ("vpc --fp=", "", "strict fast"),
        ("vpc --passes=inline,vec", "inline,vec", "inline,vectorize"),
        ("vpc run ", "", ""),
    ]:
        words = ["bash", "-c", script, "bash", ROOT / "packaging/completion.bash", vpc.path]
        assert execute([*words, line, part], folder=folder).out == f"{expected}\n", line

"""`vpc bisect` names the one transformation that changes a result."""

import re

from tests.driver.plugins.building import PREFIX_SUMS, build_assorted
from tests.driver.samples import save
from tests.runner.compiler import RUNTIME_ERROR, USAGE, WRONG_ANSWER


def bisect(vpc, folder, *words):
    result = vpc("bisect", "--target=vm", *words, folder=folder)
    return result, dict(re.findall(r"^(\w+): +(.*)", result.out, re.MULTILINE))


def test_a_wrong_pass_is_found_with_its_loop_and_its_diff(vpc, folder):
    passes = "--passes=promote,simplify,reverse,simplify,vectorize"
    result, facts = bisect(vpc, folder, build_assorted(folder), passes, "sums.pas")
    assert result.status == WRONG_ANSWER, result
    assert facts["pass"] == "reverse, of the plug-in assorted.so"
    assert facts["step"] == "3 of 5, the last of --passes='promote,simplify,reverse'"
    assert facts["loop"] == "sums/2, the for at sums.pas:5" and facts["remark"] == "reversed"
    assert "    6 |     a[i] := a[i - 1] + a[i];\n" in result.out
    assert not re.search(r"^[-+].*(@b|service)", result.out, re.MULTILINE), result
    loops = re.findall(r"^([-+]) *for .* = (\d+) to (\d+)", result.out, re.MULTILINE)
    assert loops == [("-", "2", "40"), ("+", "40", "2")], result

    result, _ = bisect(vpc, folder, "--load=assorted.so", "--passes=reverse(careful=1)", "sums.pas")
    assert result.status == 0 and "the same result" in result.out, result


def test_crashes_and_directives_are_found_too(vpc, folder):
    load = build_assorted(folder)
    for how in ("fail", "fail(how=2)", "fail(how=4)"):
        result, facts = bisect(vpc, folder, load, f"--passes=alias,{how},simplify", "sums.pas")
        assert facts["result"].startswith("crash") and facts["loop"].startswith("sums/1"), result
        assert ("+++" in result.out) == (how == "fail(how=4)")

    save(folder, "d.pas", PREFIX_SUMS.replace("  for", "{!vpc backwards} for"))
    result, facts = bisect(vpc, folder, load, "d.pas")
    assert facts["directive"].startswith("backwards") and "sums/2" in facts["loop"], result


def test_a_false_assertion_leads_to_a_pass_of_vpc(vpc, folder):
    text = PREFIX_SUMS.replace("a[i - 1]", "a[i - b[i]]")
    save(folder, "a.pas", text.replace("  for", "{!vpc independent} for"))
    result, facts = bisect(
        vpc, folder, "--ignore-cost", "--passes=promote,simplify,vectorize", "a.pas"
    )
    assert facts["pass"] == "vectorize" and facts["loop"].startswith("sums/2"), result


def test_it_takes_one_program_that_passes_its_checks(vpc, folder):
    save(folder, "a.pas", PREFIX_SUMS.replace("2 to 40", "1 to 40"))
    assert bisect(vpc, folder, "a.pas")[0].status == RUNTIME_ERROR
    assert bisect(vpc, folder, ".")[0].status == USAGE


def test_wide_every_stop_between_turns_leaves_a_right_program(vpc, folder):
    """The wrong pass comes last, so the search stops within vpc's own passes on its way."""
    passes = f"--passes={vpc.default_passes.replace('vectorize', 'reverse,vectorize')}"
    result, facts = bisect(vpc, folder, build_assorted(folder), "--target=host", passes, "sums.pas")
    assert facts["pass"].startswith("reverse") and facts["loop"].startswith("sums/2"), result

"""The manual's lists are those of the machine's tables."""

from tests.targets.s3800.manual import MANUAL, renewed_manual


def test_lists_are_up_to_date(vpc, folder):
    assert MANUAL.read_text() == renewed_manual(), "run python3 -m tests.targets.s3800.manual"

import re

import pytest

from campaign.faults import Campaign

pytestmark = pytest.mark.wrapped


def test_a_short_campaign_breaks_no_promise(tmp_path):
    campaign = Campaign(tmp_path, seed=1)
    violations, totals = campaign.run(kills=25)
    assert violations == [], campaign.logs()
    assert totals["acknowledged"] > 10 and totals["runs"] > 10
    assert totals["results that came after a wait"] > 0


@pytest.mark.parametrize(
    ("plant", "findings"),
    [
        ("lost-write", ["^lost: the acknowledged"]),
        ("double-run", ["^ran twice"]),
        ("early-report", ["^early report: .* still waited", "^early report: .* interim", "^2 reports"]),
        ("lost-cancel", ["^went on after a cancel"]),
    ],
)
def test_the_checker_finds_a_planted_fault(tmp_path, plant, findings):
    violations, _ = Campaign(tmp_path, seed=2).run(kills=1, plant=plant)
    assert [each for each in findings if not re.search(each, "\n".join(violations), re.M)] == []

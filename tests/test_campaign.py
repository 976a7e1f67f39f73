import pytest

from campaign.faults import Campaign

pytestmark = pytest.mark.wrapped


def test_a_short_campaign_breaks_no_promise(tmp_path):
    campaign = Campaign(tmp_path, seed=1)
    violations, totals = campaign.run(kills=25)
    assert violations == [], campaign.logs()
    assert totals["acknowledged"] > 10 and totals["runs"] > 10


@pytest.mark.parametrize(
    ("plant", "words"), [("lost-write", "lost: the acknowledged"), ("double-run", "ran twice")]
)
def test_the_checker_finds_a_planted_fault(tmp_path, plant, words):
    violations, _ = Campaign(tmp_path, seed=2).run(kills=1, plant=plant)
    assert any(each.startswith(words) for each in violations)

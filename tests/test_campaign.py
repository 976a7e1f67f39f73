import signal
import subprocess
import sys

import pytest

from campaign import checker, plants
from campaign.checks import CHECKS
from campaign.live_plants import LIVE_PLANTS
from campaign.run import Campaign
from campaign.stage import Stage
from campaign.workload import ROOMS, Workload
from cosd.protocol.ops.fleet import TakeClaim
from support.wrapper import CHECKOUT


def test_every_check_has_a_plant():
    assert sorted([*plants.PLANTS, *LIVE_PLANTS]) == sorted(CHECKS)


def test_the_checker_imports_nothing_of_cosd():
    program = "import sys, campaign.checker; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT / "tests", text=True)
    assert "campaign.waiting" in imported.split()
    assert "cosd" not in imported.split()


@pytest.mark.wrapped
def test_a_short_campaign_breaks_no_promise_and_each_fault_planted_in_its_evidence_is_found(tmp_path):
    campaign = Campaign(tmp_path, seed=1)
    assert campaign.run(kills=15, landing=5) == [], campaign.evidence.log

    def finds_its_plant(check):
        violations, _ = checker.judge(plants.planted(campaign.evidence, check, tmp_path / check))
        return check in {each.check for each in violations}

    assert [check for check in plants.PLANTS if not finds_its_plant(check)] == []


@pytest.mark.wrapped
def test_each_fault_planted_in_a_running_campaign_is_found(tmp_path):
    violations = Campaign(tmp_path, seed=2, plants=LIVE_PLANTS).run(kills=0, landing=5)
    assert LIVE_PLANTS.keys() - {each.check for each in violations} == set()


@pytest.mark.wrapped
def test_a_claim_from_after_a_jump_expires_though_a_daemon_on_the_real_clock_has_run_since(tmp_path):
    stage = Stage(tmp_path, seed=1, plants=())
    home, workload = stage.first, Workload(stage)
    home.advance_clock(90_000)
    home.call("south", TakeClaim("held", resource="suite", minutes=1))
    home.end_daemon(signal.SIGTERM)
    for room in (*ROOMS, "chief"):
        assert stage.run_cos(home, "goal", "Go on.", "--room", room)
    workload.settle()
    stage.stop(home)
    assert stage.violations == []

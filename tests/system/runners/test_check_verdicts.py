import os
from concurrent.futures import ThreadPoolExecutor

from cosd.protocol.ops.internal import RunCheck
from cosd.system.home import Home
from cosd.system.runners.checks import Checks
from support.world import eventually


def test_a_verdict_that_cannot_be_written_yet_is_kept_until_it_can():
    home = Home.find()
    home.prepare()
    folder = home.checks / "a1"
    obstacle = folder / "verdict.json"  # A folder of this name fails the write, as a full disk does.
    check = RunCheck("a1", "", f"mkdir {obstacle.name}", 1, "", str(folder))
    with ThreadPoolExecutor() as pool:
        result = pool.submit(Checks(home, "").run, check, dict(os.environ))
        eventually(obstacle.is_dir, "the check to run")
        changes = set()
        eventually(lambda: changes.add(folder.stat().st_mtime_ns) or len(changes) > 4, "several tries")
        obstacle.rmdir()
        assert result.result().passed

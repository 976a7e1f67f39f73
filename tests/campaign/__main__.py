import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support import wrapper

from . import checker, plants, results
from .checks import CHECKS
from .live_plants import LIVE_PLANTS
from .run import Campaign

parser = argparse.ArgumentParser(prog="bin/campaign", description="Exits with 1 if any promise was broken.")
parser.add_argument("--kills", type=int, default=1000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument(
    "--landing", type=int, default=0, metavar="COMMITS", help="also land so many commits at once"
)
parser.add_argument(
    "--plant", choices=CHECKS, metavar="CHECK", help="plant a fault that this check must find"
)
parser.add_argument("--checks", action="store_true", help="list the checks, and run nothing")
options = parser.parse_args()

if options.checks:
    print("\n".join(f"{name:32}{meaning}" for name, meaning in CHECKS.items()))
    sys.exit()

if not wrapper.is_inside():
    again = [
        "env",
        f"PYTHONPATH={wrapper.CHECKOUT / 'tests'}",
        sys.executable,
        "-P",
        "-m",
        "campaign",
        *sys.argv[1:],
    ]
    sys.exit(wrapper.obstacle() or subprocess.run(wrapper.command(*again)).returncode)

folder, began = Path(tempfile.mkdtemp()), time.monotonic()
kept = wrapper.CHECKOUT / f"build/campaign-{options.seed}"
campaign = Campaign(folder, options.seed, {options.plant} & LIVE_PLANTS.keys())
try:
    violations = campaign.run(options.kills, options.landing)
except BaseException:
    print(*campaign.stage.violations, sep="\n")
    raise
finally:
    shutil.rmtree(kept, ignore_errors=True)
    shutil.copytree(folder, kept, symlinks=True, ignore=shutil.ignore_patterns("*.sock", "filler", "reserve"))
if options.plant in plants.PLANTS:
    changed = plants.planted(campaign.evidence, options.plant, folder / "planted")
    violations = campaign.stage.violations + checker.judge(changed)[0]
print(results.table(campaign), *results.examples(violations), sep="\n")
minutes = (time.monotonic() - began) / 60
print(
    f"{len(violations)} violations in {campaign.stage.kills:,} kills and {minutes:.1f} minutes. See {kept}."
)
sys.exit(bool(violations))

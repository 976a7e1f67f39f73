import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support import wrapper

from .faults import Campaign
from .plants import IN_THE_JOURNAL

parser = argparse.ArgumentParser(prog="bin/campaign", description="Exits with 1 if any promise was broken.")
parser.add_argument("--kills", type=int, default=1000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument(
    "--plant", choices=["lost-write", "double-run", *IN_THE_JOURNAL], help="a fault for the checker to find"
)
options = parser.parse_args()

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

folder = Path(tempfile.mkdtemp())
os.environ["COSD_HOME"] = str(folder / "home")
campaign = Campaign(folder, options.seed)
try:
    violations, totals = campaign.run(options.kills, options.plant)
finally:
    kept = wrapper.CHECKOUT / f"build/campaign-{options.seed}"
    shutil.rmtree(kept, ignore_errors=True)
    shutil.copytree(folder, kept, ignore=shutil.ignore_patterns("*.sock", "filler", "reserve"))
for what, count in [*sorted(campaign.faults.items()), *totals.items()]:
    print(f"{count:7,}  {what}")
print(
    *violations[:50],
    f"{len(violations)} violations in {campaign.kills} kills. The home is in {kept}.",
    sep="\n",
)
sys.exit(bool(violations))

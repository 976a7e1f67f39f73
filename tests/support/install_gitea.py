"""Installs the Gitea server that the tests start, from conda-forge into `.gitea/` in the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / ".gitea"
PROGRAM = FOLDER / "bin/gitea"
PACKAGE = "gitea=1.25.5"


def main(folder=FOLDER):
    stamp = folder / "installed"
    if stamp.exists() and stamp.read_text() == PACKAGE:
        return
    if not shutil.which("micromamba"):
        sys.exit(f"The tests need {PACKAGE} from conda-forge. Put micromamba on PATH, which installs it.")
    print(f"Installing {PACKAGE}", flush=True)
    # The tests give Gitea the machine's git, so the package's dependencies (git and Perl) are left out.
    flags = ["--yes", "--quiet", "--no-deps", "-c", "conda-forge"]
    subprocess.run(["micromamba", "create", *flags, "-p", folder.resolve(), PACKAGE], check=True)
    stamp.write_text(PACKAGE)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

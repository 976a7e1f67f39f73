"""Installs the npm package `zeromq` into `.zeromq/` in the checkout, for the tests that run Node programs."""

import shutil
import subprocess
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / ".zeromq"
PACKAGE = "zeromq@6.8.0"


def node_command(script, folder):
    """Return the command that runs a copy of `script`, made in `folder`, which can import `zeromq`.

    An ES module finds packages only in a `node_modules` beside or above its real path, and ignores NODE_PATH.
    """
    assert (FOLDER / "installed").exists(), "Run `bin/test --all`, which installs zeromq for Node."
    (folder / "node_modules").symlink_to(FOLDER / "node_modules")
    return ["node", shutil.copy(script, folder)]


def main():
    stamp = FOLDER / "installed"
    if stamp.exists() and stamp.read_text() == PACKAGE:
        return
    print(f"Installing {PACKAGE}", flush=True)
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"]
    subprocess.run(["npm", "install", "--prefix", FOLDER, *flags, PACKAGE], check=True)
    stamp.write_text(PACKAGE)


if __name__ == "__main__":
    main()

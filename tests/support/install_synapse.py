"""Installs the Matrix server that the tests start, into `.synapse/` in the checkout."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / ".synapse"
PACKAGE = "matrix-synapse==1.163.2"


def main():
    stamp = FOLDER / "installed"
    if stamp.exists() and stamp.read_text() == PACKAGE:
        return
    print(f"Installing {PACKAGE}", flush=True)
    subprocess.run([sys.executable, "-m", "venv", FOLDER], check=True)
    pip = [FOLDER / "bin/python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, PACKAGE], check=True)
    stamp.write_text(PACKAGE)


if __name__ == "__main__":
    main()

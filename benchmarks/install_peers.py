"""Installs the programs that cosd is compared with, each into its own environment in `.peers/`."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / ".peers"
PEERS = {
    "hcom": ["hcom==0.7.31"],
    "mail": [
        "mcp-agent-mail==0.1.0",
        "fastmcp==2.12.5",
        "mcp==1.16.0",
        "pydantic<2.13",
        "sqlmodel==0.0.27",
        "sqlalchemy<2.1",
    ],
}


def main():
    for name, packages in PEERS.items():
        stamp = FOLDER / name / "installed"
        if not stamp.exists() or stamp.read_text().split() != packages:
            print(f"Installing {packages[0]}", flush=True)
            subprocess.run([sys.executable, "-m", "venv", "--clear", FOLDER / name], check=True)
            subprocess.run([FOLDER / name / "bin/pip", "install", "--quiet", *packages], check=True)
            stamp.write_text("\n".join(packages))


if __name__ == "__main__":
    main()

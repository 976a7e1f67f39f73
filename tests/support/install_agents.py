"""Installs the agent programs, at the versions that cosd pins, into `.agents/` in the checkout.

Some need a newer Node.js or Python than cosd does. Where the machine's is too old, micromamba puts one from
conda-forge into `.agents/runtimes`, which the wrapper then prefers.
"""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cosd.protocol.agents.builtin import BUILT_IN

FOLDER = Path(__file__).resolve().parents[2] / ".agents"
CLAUDE_CODE = "@anthropic-ai/claude-code@2.1.358"
"""For its terminal UI. Codex's comes with its adapter."""
FROM_NPM = [*(agent.package for agent in BUILT_IN if agent.installer.startswith("npm")), CLAUDE_CODE]
(VIBE,) = (agent.package for agent in BUILT_IN if agent.package not in FROM_NPM)
VIBES_PYTHON = "3.12"


def main(folder=FOLDER):
    packages = [*FROM_NPM, VIBE]
    stamp = folder / "installed"
    if stamp.exists() and stamp.read_text().split() == packages:
        return
    if not shutil.which("npm"):
        sys.exit("The agent programs are installed with npm, which is not on PATH. Install Node.js.")
    runtimes = folder / "runtimes"
    oldest_node = max((agent.oldest_node for agent in BUILT_IN if agent.oldest_node), key=_numbers)
    node = _first_new_enough(oldest_node, runtimes / "bin/node", "node")
    pythons = (runtimes / "bin/python3", sys.executable, "python3", "python3.12", "python3.13", "python3.14")
    python = _first_new_enough(VIBES_PYTHON, *pythons)
    lacking = ([] if node else ["nodejs=24"]) + ([] if python else [f"python={VIBES_PYTHON}"])
    if lacking and not shutil.which("micromamba"):
        sys.exit(
            f"The agent programs need Node.js {oldest_node} and Python {VIBES_PYTHON}, or later versions. "
            f"Put those on PATH, or else micromamba, with which this installs {' and '.join(lacking)}."
        )
    print(f"Installing {', '.join(packages + lacking)}", flush=True)
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor() as pool:
        # No install script runs, so npm itself may run on the older Node.js.
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        npm = pool.submit(_run, "npm", "install", "--prefix", folder, *flags, *FROM_NPM)
        if lacking:
            verb = "install" if runtimes.exists() else "create"
            _run("micromamba", verb, "--yes", "--quiet", "-p", runtimes, "-c", "conda-forge", *lacking)
        _install_vibe(folder / "vibe", python or runtimes / "bin/python3")
        npm.result()
    stamp.write_text("\n".join(packages))


def _install_vibe(venv, python):
    """The tests have uv. Vibe is compiled now, or else the first tests to start it would each do so."""
    uv = (sys.executable, "-m", "uv", "--quiet", "--system-certs")
    _run(*uv, "venv", "--clear", "--python", python, venv)
    _run(*uv, "pip", "install", "--compile-bytecode", "--python", venv, VIBE)
    # Its start makes many objects that stay, and by default Python would look through them again and again.
    (packages,) = venv.glob("lib/python*/site-packages")
    (packages / "fewer_collections.pth").write_text("import gc; gc.set_threshold(200_000)\n")


def _first_new_enough(oldest, *programs):
    for program in filter(None, map(shutil.which, programs)):
        said = subprocess.run([program, "--version"], capture_output=True, text=True)
        if said.returncode == 0 and _numbers(said.stdout) >= _numbers(oldest):
            return program
    return None


def _numbers(version):
    return [int(each) for each in re.findall(r"\d+", version)]


def _run(*argv):
    if subprocess.run(argv).returncode:
        sys.exit(f"The agent programs are not installed, because this failed: {' '.join(map(str, argv))}")


if __name__ == "__main__":
    main()

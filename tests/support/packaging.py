"""Building cosd and installing it outside the checkout, with the README's own commands."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from .wrapper import CHECKOUT

_PROGRAMS = Path(sys.executable).parent


def run(*argv, **options):
    ran = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def copy_checkout(folder):
    return shutil.copytree(
        CHECKOUT, folder, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    )


def build_wheel(copy):
    run(sys.executable, "-P", "-m", "build", "--wheel", "--no-isolation", copy)
    return next(copy.glob("dist/*.whl"))


def git_url(copy):
    git = ["git", "-C", copy, "-c", "user.name=t", "-c", "user.email=t@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "all"]):
        run(*git, *step)
    return f"git+file://{copy}"


def lowest_versions():
    """A `NAME==VERSION` line for the lower bound of each dependency in pyproject.toml."""
    pins = []
    for dependency in tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]:
        bound = re.match(r"([\w-]+)>=([\d.]+)", dependency)
        assert bound, f"{dependency} has no lower bound. Write it as NAME>=VERSION."
        pins.append(f"{bound[1]}=={bound[2]}")
    return pins


def install(installer, source, folder, machine_environment, *options):
    """Install into `folder` with uv or pipx, and return the path of `cos`.

    The machine's variables say how to reach the package registry. HOME and PATH stay the test's.
    """
    places = {
        "UV_TOOL_DIR": folder / "tools",
        "UV_TOOL_BIN_DIR": folder / "bin",
        "PIPX_HOME": folder / "tools",
        "PIPX_BIN_DIR": folder / "bin",
    }
    env = machine_environment | os.environ | {name: str(path) for name, path in places.items()}
    verb = {"uv": ["tool", "install", "--system-certs"], "pipx": ["install"]}[installer]
    run(_PROGRAMS / installer, *verb, "--python", sys.executable, *options, source, env=env)
    return folder / "bin/cos"

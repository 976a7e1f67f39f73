"""This module recognizes what a set-up command installs, and suggests a set-up command for a project."""

import re
import shlex
from pathlib import Path, PurePath

MAKES_VENV = re.compile(r"\buv\s+(venv|sync)\b|-m\s*venv\b|\bvirtualenv\b")
USES_OWN_VENV = re.compile(rf"{MAKES_VENV.pattern}|\buv\s+run\b|\b(poetry|pdm|pipenv)\s+(install|sync)\b")
INSTALLS_PYTHON = re.compile(
    r"\b(pip[\d.]*|uv|poetry|pdm|pipenv|flit|setup\.py)\b.*\b(install|sync|develop)\b"
)
INSTALLS_NODE = re.compile(r"\b(npm|pnpm|yarn|bun)\b[^;&|\n]*\s(ci|i|install)\b|\byarn\s*($|[;&\n]|--)")

_FOR_PYTHON = {"uv.lock": "uv sync", "poetry.lock": "poetry install", "pdm.lock": "pdm install"}
_FOR_NODE = {
    "pnpm-lock.yaml": "pnpm install",
    "yarn.lock": "yarn install",
    "bun.lock": "bun install",
    "package-lock.json": "npm ci",
}
_FOR_BUILDS = {"Cargo.toml": "cargo build", "go.mod": "go build -o bin/ ./...", "Gemfile": "bundle install"}

_LOCK_FILES = (
    "*.lock",
    "*.lockb",
    "*-lock.json",
    "*-lock.yaml",
    "*.lock.json",
    "npm-shrinkwrap.json",
    "go.sum",
)

PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", *_FOR_PYTHON)
PYTHON_MANIFEST_PATTERNS = (*PYTHON_MANIFESTS, "*requirements*.txt", "requirements/*.txt", "Pipfile*")
NODE_MANIFESTS = ("package.json", *_FOR_NODE, "npm-shrinkwrap.json", "bun.lockb", "pnpm-workspace.yaml")

_SOMETHING_MISSING = re.compile(
    r"cannot find (module|package)|MODULE_NOT_FOUND|(could not|can't|cannot|failed to) resolve|ENOENT"
    r"|No module named|ImportError|PackageNotFoundError|DistributionNotFound|unrecognized arguments"
    r"|(:|command) not found|No such file|(cannot|can't) open|failed to spawn|status 127",
    re.IGNORECASE,
)
"""Node, bundlers, Python and shells say these things. pytest refuses the options of a missing plugin."""


def may_mend(output: str) -> bool:
    """Say whether a failed command's output tells of a missing package, program or file."""
    return bool(_SOMETHING_MISSING.search(output))


def is_lock_file(name: str) -> bool:
    return any(map(PurePath(name).match, _LOCK_FILES))


def for_python(project: Path) -> str:
    only_requirements = (project / "requirements.txt").exists() and not any(
        (project / name).exists() for name in ("pyproject.toml", "setup.py")
    )
    install = "-r requirements.txt" if only_requirements else "-e ."
    return _first(project, _FOR_PYTHON) or f"python3 -m venv .venv && .venv/bin/pip install {install}"


def for_node(project: Path) -> str:
    return _first(project, _FOR_NODE) or "npm install"


def for_build(project: Path) -> str:
    if (project / "package.json").exists():
        return f"{for_node(project)} && npm run build"
    return _first(project, _FOR_BUILDS) or "make"


def advice(command: str) -> str:
    """Return the words that tell the owner to set a set-up command."""
    return f"a set-up command, such as `cos set setup_command {shlex.quote(command)}`"


def _first(project: Path, commands: dict[str, str]) -> str:
    return next((command for name, command in commands.items() if (project / name).exists()), "")

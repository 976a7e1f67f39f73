"""Compares the installed agent programs, and the Node.js that runs them, with what cosd is tested with."""

import contextlib
import json
import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from cosd.protocol.agents.description import AgentDescription
from cosd.system.process import jobs

VERSION_SECONDS = 8
"""How long a program gets to print its version. Gemini CLI has taken 5 seconds on a busy machine."""

_VERSION = re.compile(r"\d+\.\d+\.\d+(?:-[\w.]*\w)?")
_PIN = re.compile(r"(.+?)(?:@|==)(.+)")


def tested_version(agent: AgentDescription) -> str:
    return _split(agent.package)[1]


def installed_version(agent: AgentDescription, program: str, env: Mapping[str, str]) -> str | None:
    """Return None if the version cannot be told in time.

    An adapter's manifest is read, which works on any Node.js. Other programs update themselves, so only
    they can say.
    """
    if agent.is_adapter and (found := _version_in_manifest(_split(agent.package)[0], program)):
        return found
    return _ask_version(program, env)


def node_problem(agent: AgentDescription, env: Mapping[str, str]) -> str:
    """Say why the tested version of an agent cannot run on the Node.js on PATH, or return "" if it can."""
    if agent.oldest_node is None:
        return ""
    need = f"{agent.package} needs Node.js {agent.oldest_node} or later"
    node = shutil.which("node", path=env.get("PATH"))
    if node is None:
        return f"{need}, and there is no `node` on PATH. Install Node.js."
    found = _ask_version(node, env)
    if found and is_older(found, agent.oldest_node):
        return f"{need}, and {node} is {found}. Put a newer Node.js on PATH."
    return ""


def runs_on_node(program: str) -> bool:
    """Some agents also come as one binary, which needs no Node.js."""
    with contextlib.suppress(OSError), open(program, "rb") as file:
        return re.match(rb"#!\S*env .*\bnode\b", file.readline(200)) is not None
    return False


def is_older(version: str, other: str) -> bool:
    one, two = ([int(part) for part in each.partition("-")[0].split(".")] for each in (version, other))
    return one < two


def _split(package: str) -> tuple[str, str]:
    pin = _PIN.fullmatch(package)
    assert pin, f"{package} has no version"
    return pin[1], pin[2]


def _version_in_manifest(name: str, program: str) -> str | None:
    for folder in Path(program).resolve().parents:
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            manifest = json.loads((folder / "package.json").read_bytes())
            if manifest["name"] == name and (found := _VERSION.match(manifest["version"])):
                return found[0]
    return None


def _ask_version(program: str, env: Mapping[str, str]) -> str | None:
    try:
        ran = jobs.run([program, "--version"], VERSION_SECONDS, env=env)
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = _VERSION.search(ran.stdout[:1000].decode(errors="replace"))
    return found[0] if found and ran.returncode == 0 else None

"""Says whether each agent is ready to be invited, and what to do if it is not."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct
from msgspec.structs import replace

from cosd.protocol.errors import CosdError
from cosd.protocol.values import MemberKind
from cosd.system.home import Home
from cosd.system.settings.config import Config

from . import versions
from .resolve import Agent, agent_argv, all_agents, has_login


class AgentReadiness(Struct, frozen=True):
    name: str
    title: str
    kind: MemberKind
    installed: bool
    logged_in: bool | None
    """This is True if a key or a stored login was seen.

    Otherwise it is None, since a keychain may hold one.
    """
    program: str | None
    fix: str
    version: str | None = None
    """Only `cos doctor` finds this out. It is None if the program did not tell."""
    tested_version: str | None = None
    """This is None for a program that config.toml names."""
    runnable: bool | None = None
    """This is False if `cos doctor` found that the program cannot run on the Node.js on PATH."""


def list_agents(home: Home, config: Config, env: Mapping[str, str]) -> list[AgentReadiness]:
    """This runs no program."""
    return [_look_up(home, agent, {**env, **agent.config.env}) for agent in all_agents(config)]


def examine_agents(home: Home, config: Config, env: Mapping[str, str]) -> list[AgentReadiness]:
    """Check the versions too, all at once, so that programs which hang cost one timeout between them."""
    agents = all_agents(config)
    with ThreadPoolExecutor(len(agents)) as pool:
        return list(pool.map(lambda agent: _examine(home, agent, {**env, **agent.config.env}), agents))


def _look_up(home: Home, agent: Agent, env: Mapping[str, str]) -> AgentReadiness:
    base = agent.base
    title = base.title if base and base.name == agent.name else "from config.toml"
    logged_in = True if base and has_login(base, env) else None
    tested = versions.tested_version(base) if base and not agent.config.argv else None
    try:
        program = agent_argv(home, agent, env, os.getcwd())[0]
    except CosdError as missing:
        program, fix = None, missing.message
    else:
        fix = f"No login was seen. If it has none, {base.login}." if base and not logged_in else ""
    return AgentReadiness(agent.name, title, agent.kind, bool(program), logged_in, program, fix, None, tested)


def _examine(home: Home, agent: Agent, env: Mapping[str, str]) -> AgentReadiness:
    found = _look_up(home, agent, env)
    base, program, tested = agent.base, found.program, found.tested_version
    if base is None or tested is None:
        return found
    if program is None:
        return replace(found, fix=_join(found.fix, versions.node_problem(base, env)))
    version = versions.installed_version(base, program, env)
    # cosd installs an adapter with npm, and prefers its own copy to one on PATH.
    on_node = versions.runs_on_node(program)
    node_problem = (
        versions.node_problem(base, env) if on_node or (base.is_adapter and version != tested) else ""
    )
    is_older = version is not None and versions.is_older(version, tested)
    if version == tested:
        untested = ""
    elif version is None:
        untested = f"It did not tell its version, and cosd is tested with {tested}."
    else:
        install = (
            f"cos agents --install {base.name}" if base.is_adapter else f"{base.installer} {base.package}"
        )
        untested = f"It is version {version}, and cosd is tested with {tested}, which `{install}` installs."
    runnable = False if on_node and node_problem and not is_older else None
    return replace(found, fix=_join(untested, node_problem, found.fix), version=version, runnable=runnable)


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

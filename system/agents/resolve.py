"""This module finds the program behind an agent's name or a command line."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cosd.protocol.agents.builtin import BUILT_IN, built_in, fold
from cosd.protocol.agents.description import AgentDescription
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.values import MemberKind
from cosd.system.home import Home
from cosd.system.settings.config import AgentConfig, Config, Preset, ToolServer


class Agent(NamedTuple):
    """An agent that can be invited by name."""

    name: str
    base: AgentDescription | None
    config: AgentConfig

    @property
    def kind(self) -> MemberKind:
        return MemberKind.COMMAND if self.config.command else MemberKind.ACP


def all_agents(config: Config) -> list[Agent]:
    """Return the built-in agents, with their entries in config.toml, and then the owner's own agents."""
    own = [
        Agent(name, built_in(entry.like or ""), entry)
        for name, entry in config.agents.items()
        if not _adjusts_a_built_in(name, entry)
    ]
    taken = {fold(agent.name) for agent in own}

    def entry_for(base: AgentDescription) -> AgentConfig:
        entries = (config.agent(name) for name in (base.name, base.title) if fold(name) not in taken)
        return next(filter(None, entries), AgentConfig())

    return [Agent(base.name, base, entry_for(base)) for base in BUILT_IN if base.name not in taken] + own


def _adjusts_a_built_in(name: str, entry: AgentConfig) -> bool:
    """An entry that says which program to run keeps its meaning when cosd builds in an agent of its name."""
    base = built_in(name)
    return base is not None and (base.keeps_its_name or not (entry.argv or entry.like))


def find_agent(config: Config, name: str) -> Agent:
    agents = all_agents(config)
    by_name = {fold(agent.name): agent for agent in agents}
    base = built_in(name)
    if found := by_name.get(fold(name)) or (by_name.get(base.name) if base else None):
        return found
    raise CosdError(
        Code.NOT_FOUND,
        f'No agent is called "{name[:80]}". Agents: {", ".join(agent.name for agent in agents)}. '
        "The owner picks one with --agent, or any program with --acp or --command.",
    )


def find_preset(config: Config, name: str) -> tuple[str, Preset]:
    for key, preset in config.presets.items():
        if fold(key) == fold(name):
            return key, preset
    known = (
        f"Presets: {', '.join(config.presets)}." if config.presets else "config.toml has no [presets.NAME]."
    )
    raise CosdError(Code.NOT_FOUND, f'No preset is called "{name[:80]}". {known}')


def tool_servers(preset: Preset, env: Mapping[str, str], cwd: str) -> dict[str, ToolServer]:
    """Return a preset's MCP servers, each with its program as a full path."""
    return {name: ToolServer(locate(each.argv, env, cwd), env=each.env) for name, each in preset.mcp.items()}


def agent_argv(home: Home, agent: Agent, env: Mapping[str, str], cwd: str) -> tuple[str, ...]:
    """Return the command line that starts an agent, or raise an error that says how to install it."""
    if agent.config.argv:
        return locate(agent.config.argv, env, cwd)
    base = agent.base
    assert base
    installed = adapter_program(home, base)
    found = str(installed) if installed.exists() else shutil.which(base.program, path=_path(env, cwd))
    if found:
        return (found, *base.arguments)
    if base.is_adapter:
        raise CosdError(
            Code.NEEDS_ADAPTER,
            f"{base.title} needs its ACP adapter, {base.package}. "
            f"`cos agents --install {base.name}` puts it under cosd's home.",
        )
    raise CosdError(
        Code.NOT_INSTALLED,
        f"{base.title} is not installed: `{base.program}` is not on PATH. "
        f"Install it with `{base.installer} {base.package}`.",
    )


def resume_argv(config: Config, name: str, env: Mapping[str, str], cwd: str) -> tuple[str, ...]:
    """Return the command line that, with a conversation's id added, opens it in the agent's own UI."""
    base = next((agent.base for agent in all_agents(config) if agent.name == name), None)
    if base is None:
        raise CosdError(
            Code.CONFLICT, "Its program has no UI that cosd knows of. `cos log NAME --follow` shows its work."
        )
    return locate(base.resume, env, cwd)


def adapter_program(home: Home, base: AgentDescription) -> Path:
    return home.adapters / base.name / "node_modules" / ".bin" / base.program


def locate(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> tuple[str, ...]:
    """Return the command line with its program as a full path, so that it does not depend on a later PATH."""
    if not argv or not argv[0] or any("\0" in word for word in argv):
        raise CosdError(Code.INVALID, "The command line is empty, or holds a NUL. Name a program to run.")
    program = os.path.expanduser(argv[0])
    if os.sep in program:
        program = os.path.normpath(os.path.join(cwd, program))
    if found := shutil.which(program, path=_path(env, cwd)):
        return (found, *argv[1:])
    if os.sep not in program:
        problem = "is not on PATH. Install it, or give its full path"
    elif os.path.isfile(program):
        problem = "is not executable. Run `chmod +x` on it"
    else:
        problem = "is not a file. Check the path"
    raise CosdError(Code.NOT_INSTALLED, f'The program "{program[:200]}" {problem}.')


def has_login(base: AgentDescription, env: Mapping[str, str]) -> bool:
    variable, default = base.login_folder
    folder = Path(env.get(variable) or Path(env.get("HOME", "/"), default))
    return any(env.get(name) for name in base.key_variables) or any(
        _holds(folder / name, text) for name, text in base.credential_files.items()
    )


def _holds(path: Path, text: str) -> bool:
    """A file that holds nothing but credentials is not read."""
    try:
        return path.is_file() and (not text or text.encode() in path.read_bytes())
    except OSError:
        return False


def _path(env: Mapping[str, str], cwd: str) -> str:
    """Return PATH with its relative entries resolved against `cwd`."""
    folders = env.get("PATH", os.defpath).split(os.pathsep)
    return os.pathsep.join(os.path.join(cwd, folder) for folder in folders)

"""This module declares the shape of `config.toml`, checks the file, and reloads it for the daemon."""

import functools
import logging
import re
import shlex
from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct

from cosd.protocol import times
from cosd.protocol.agents.builtin import built_in, fold
from cosd.protocol.chats import ChatPolicy, Escalation
from cosd.protocol.chief import ChiefSettings
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.sessions import SessionSettings
from cosd.protocol.shapes import ShapeError, convert
from cosd.protocol.values import Settings
from cosd.system import documents
from cosd.system.home import Home

from . import chat_config
from .chat_config import ChannelConfig, ChatSettings, Escalate, People, Tables

log = logging.getLogger(__name__)


CommandLine = str | tuple[str, ...]


class AgentConfig(Struct, frozen=True):
    """An `[agents.NAME]` table defines a new agent, or changes a built-in agent."""

    acp: CommandLine | None = None
    command: CommandLine | None = None
    like: str | None = None
    """This names the built-in agent whose quirks this agent shares."""
    model: str | None = None
    effort: str | None = None
    mode: str | None = None
    env: dict[str, str] = {}

    @property
    def argv(self) -> tuple[str, ...]:
        return split(self.acp or self.command or ())


class ToolServer(Struct, frozen=True):
    """A preset's MCP server, which speaks over stdio."""

    command: CommandLine
    args: tuple[str, ...] = ()
    env: dict[str, str] = {}

    @property
    def argv(self) -> tuple[str, ...]:
        return (*split(self.command), *self.args)


class Preset(Struct, frozen=True):
    ALIASES: ClassVar = {"mcpservers": "mcp"}

    instructions: str = ""
    mode: str | None = None
    mcp: dict[str, ToolServer] = {}


class Advisor(Struct, frozen=True):
    ALIASES: ClassVar = {"baseurl": "url"}

    url: str | None = None
    model: str | None = None
    api_key_env: str | None = None
    command: CommandLine | None = None


class Voice(Struct, frozen=True):
    model: str = "small"
    """This is the name of a faster-whisper model, or a folder that holds a model."""
    language: str | None = None
    speaker: str = "en_US-ljspeech-medium"


class Security(Struct, frozen=True):
    strict: bool = False


class Network(Struct, frozen=True):
    listen: str | None = None
    """The TCP listener binds this ADDRESS:PORT."""
    advertise: str | None = None
    """Other machines connect to this ADDRESS:PORT, if it differs from `listen`."""

    @property
    def endpoint(self) -> str | None:
        if not self.listen:
            return None
        return f"tcp://{self.advertise or self.listen}"


class WorkLimits(Struct, frozen=True):
    """The members' work is kept for this long, and up to this size for all rooms together."""

    keep_days: float = 30
    total_megabytes: float = 1000

    @property
    def keep_seconds(self) -> float:
        return self.keep_days * 86_400

    @property
    def total_bytes(self) -> int:
        return int(self.total_megabytes * 1_000_000)


class Config(Struct, frozen=True, dict=True):
    room: Settings = Settings()
    agents: dict[str, AgentConfig] = {}
    presets: dict[str, Preset] = {}
    advisor: Advisor | None = None
    chats: ChatSettings = ChatSettings()
    channels: Tables = {}
    people: People = {}
    escalate: Escalate | None = None
    sessions: SessionSettings = SessionSettings()
    chief: ChiefSettings = ChiefSettings()
    voice: Voice = Voice()
    security: Security = Security()
    network: Network = Network()
    work: WorkLimits = WorkLimits()

    @functools.cached_property
    def channel_configs(self) -> dict[str, ChannelConfig]:
        return chat_config.channels(self.channels)

    @functools.cached_property
    def chat_policy(self) -> ChatPolicy:
        return chat_config.policy(self.chats, self.channel_configs, self.people)

    @property
    def escalation(self) -> Escalation | None:
        return chat_config.escalation(self.escalate, self.chat_policy)

    def agent(self, name: str) -> AgentConfig | None:
        return next((a for key, a in self.agents.items() if fold(key) == fold(name)), None)


def split(line: CommandLine) -> tuple[str, ...]:
    return tuple(shlex.split(line)) if isinstance(line, str) else line


def load(home: Home) -> Config:
    """Read and check the home's `config.toml`. With no such file, every setting has its default."""
    try:
        return parse(documents.read_text(home.config))
    except FileNotFoundError:
        return Config()
    except (ShapeError, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise CosdError(
            Code.BAD_CONFIG, f"{home.config} cannot be used: {why}. Correct it, then try again."
        ) from None


def parse(text: str) -> Config:
    config = convert(documents.parse_toml(text), Config)
    _check_agents(config)
    _check_presets(config)
    _check_advisor(config.advisor)
    _check_network(config.network)
    for key in config.work.__struct_fields__:
        if not 0 <= getattr(config.work, key) <= 1_000_000:
            raise ShapeError(f"work.{key} must be a number from 0 to 1000000")
    if config.chief.quiet_hours.strip() and not times.span_of_day(config.chief.quiet_hours):
        raise ShapeError('chief.quiet_hours must be such as "22:00-07:00", or "" for none')
    chat_config.escalation(config.escalate, config.chat_policy)
    return config


def _check_agents(config: Config) -> None:
    _check_names("agents", config.agents, "agent")
    for name, agent in config.agents.items():
        if agent.acp and agent.command:
            raise ShapeError(f"agents.{name} has both acp and command; keep one")
        if agent.like and not built_in(agent.like):
            raise ShapeError(f"agents.{name}.like must name a built-in agent, not {agent.like!r}")
        argv = _check_program(f"agents.{name}", agent.acp or agent.command or (), agent.env)
        if not argv and not built_in(agent.like or name):
            raise ShapeError(f'agents.{name} needs acp = "..." or command = "..."')


def _check_presets(config: Config) -> None:
    _check_names("presets", config.presets, "preset")
    for name, preset in config.presets.items():
        for key, server in preset.mcp.items():
            # Agents match an allowed tool by its prefix, and the room's tools are allowed.
            if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", key) or key.lower().startswith("cosd"):
                raise ShapeError(
                    f"presets.{name}.mcp.{key} needs a name of letters, digits, _ and - "
                    "that does not begin with cosd"
                )
            if not _check_program(f"presets.{name}.mcp.{key}", server.command, server.env):
                raise ShapeError(f"presets.{name}.mcp.{key}.command is empty")


def _check_advisor(advisor: Advisor | None) -> None:
    if advisor is None:
        return
    if bool(advisor.url) == bool(_check_program("advisor", advisor.command or (), {})):
        raise ShapeError("advisor needs either url and model, or command")
    if advisor.url and not (advisor.model and re.match("https?://", advisor.url, re.IGNORECASE)):
        raise ShapeError("advisor needs a model, and a url that begins with http:// or https://")


def _check_network(network: Network) -> None:
    for key, address in (("listen", network.listen), ("advertise", network.advertise)):
        found = re.fullmatch(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", address or "")
        if address is not None and not (found and 0 < int(found[1]) < 2**16):
            raise ShapeError(f'network.{key} must be an address and a port, such as "10.0.0.5:7643"')
    if (network.listen or "").startswith(("0.0.0.0:", "[::]:")) and not network.advertise:
        raise ShapeError("network.listen is every address, so network.advertise must say which one to use")


def _check_names(table: str, names: Iterable[str], what: str) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if (first := seen.setdefault(fold(name), name)) != name:
            raise ShapeError(f"{table}.{first} and {table}.{name} name the same {what}")


def _check_program(where: str, line: CommandLine, env: dict[str, str]) -> tuple[str, ...]:
    if any(not key or "=" in key for key in env):
        raise ShapeError(f"{where}.env has a name that is empty or holds =")
    try:
        return split(line)
    except ValueError as error:
        raise ShapeError(f"the command line of {where} cannot be split ({error})") from None


class LiveConfig:
    """This is the daemon's view of `config.toml`. A bad edit changes nothing until it is corrected."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._stamp = self._read_stamp()
        self.current = load(home)
        self.problem: CosdError | None = None

    def refresh(self) -> bool:
        """Reload the file if it has changed, and return whether it had."""
        stamp = self._read_stamp()
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        try:
            self.current = load(self._home)
            self.problem = None
        except CosdError as problem:
            log.warning("%s", problem)
            self.problem = problem
        return True

    def checked(self) -> Config:
        """Return the settings, but raise if the file has a bad edit.

        Use this for work that would surprise the owner if it ran on the settings from before the edit.
        """
        if problem := self.problem:
            raise CosdError(problem.code, problem.message)
        return self.current

    def _read_stamp(self) -> tuple[int, ...]:
        try:
            found = self._home.config.stat()
        except OSError:
            return ()
        return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)

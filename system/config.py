"""`config.toml`."""

import logging
import re
import shlex

from msgspec import Struct

from ..protocol.errors import Code, CosdError
from ..protocol.values import Settings
from . import documents
from .documents import DocumentError
from .home import Home

log = logging.getLogger(__name__)


class AgentConfig(Struct, frozen=True):
    """A new agent, or changes to a built-in one."""

    acp: str | tuple[str, ...] | None = None
    command: str | tuple[str, ...] | None = None
    like: str | None = None
    """The built-in agent whose traps this one shares."""
    model: str | None = None
    effort: str | None = None
    mode: str | None = None
    env: dict[str, str] = {}

    @property
    def argv(self) -> tuple[str, ...]:
        line = self.acp or self.command or ()
        return tuple(shlex.split(line)) if isinstance(line, str) else line


class Security(Struct, frozen=True):
    strict: bool = False


class Config(Struct, frozen=True):
    room: Settings = Settings()
    agents: dict[str, AgentConfig] = {}
    security: Security = Security()

    def agent(self, name: str) -> AgentConfig | None:
        return next((a for key, a in self.agents.items() if fold(key) == fold(name)), None)


def fold(agent: str) -> str:
    """Agents' names ignore case, spaces, `_` and `-`."""
    return re.sub(r"[\s_-]", "", agent).casefold()


def load(home: Home) -> Config:
    try:
        config = documents.convert(documents.parse_toml(documents.read_text(home.config)), Config)
        _check_agents(config)
    except FileNotFoundError:
        return Config()
    except (DocumentError, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise CosdError(
            Code.BAD_CONFIG, f"{home.config} cannot be used: {why}. Correct it, then try again."
        ) from None
    return config


def _check_agents(config: Config) -> None:
    from .agents import built_in

    seen: dict[str, str] = {}
    for name, agent in config.agents.items():
        if (first := seen.setdefault(fold(name), name)) != name:
            raise DocumentError(f"agents.{first} and agents.{name} name the same agent")
        if agent.acp and agent.command:
            raise DocumentError(f"agents.{name} has both acp and command; keep one")
        if agent.like and not built_in(agent.like):
            raise DocumentError(f"agents.{name}.like must name a built-in agent, not {agent.like!r}")
        if any(not key or "=" in key for key in agent.env):
            raise DocumentError(f"agents.{name}.env has a name that is empty or holds =")
        try:
            argv = agent.argv
        except ValueError as error:
            raise DocumentError(f"the command line of agents.{name} cannot be split ({error})") from None
        if not argv and not built_in(agent.like or name):
            raise DocumentError(f'agents.{name} needs acp = "..." or command = "..."')


class LiveConfig:
    """The daemon's view of the file. A bad edit changes nothing until it is corrected."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._stamp = self._read_stamp()
        self.current = load(home)
        self.problem: CosdError | None = None

    def refresh(self) -> None:
        stamp = self._read_stamp()
        if stamp == self._stamp:
            return
        self._stamp = stamp
        try:
            self.current, self.problem = load(self._home), None
        except CosdError as problem:
            log.warning("%s", problem)
            self.problem = problem

    def checked(self) -> Config:
        """For work that would surprise the owner if it ran on the settings from before the edit."""
        if problem := self.problem:
            raise CosdError(problem.code, problem.message)
        return self.current

    def _read_stamp(self) -> tuple[int, ...]:
        try:
            found = self._home.config.stat()
        except OSError:
            return ()
        return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)

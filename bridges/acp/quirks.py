"""The points at which an agent program may need more than the protocol says. `agents/` overrides them."""

import contextlib
import json
import pkgutil
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cosd.protocol.agents.description import AgentDescription
from cosd.protocol.offers import SETTINGS, Setting
from cosd.protocol.shapes import ShapeError
from cosd.protocol.values import Process
from cosd.system import documents
from cosd.system.agents.resolve import has_login
from cosd.system.home import PYTHON, Home
from cosd.system.launchers.member_dir import TOOLS_LISTED, Assignment, MemberDir
from cosd.system.process import environment
from cosd.system.settings.config import ToolServer

from . import failure_readers
from .calls import ApprovalReader
from .conversation.compaction import CompactionSigns
from .options.quirks import Request as Request
from .stdio.errors import RequestError
from .usage.readers import TokenReading, UsageReader
from .wire import PermissionOption, ToolCallUpdate, dig
from .work.results import ResultReader

SERVER = "cosd"
"""The name of the MCP server that has the room's tools."""

Decide = Callable[[Any], Awaitable[dict[str, str]]]
"""Takes the parameters of a `session/request_permission`, and returns its outcome."""


class AgentQuirks:
    """The defaults, which suit a program that cosd knows nothing about."""

    server_variables: tuple[str, ...] = (
        "COSD_HOME",
        "COSD_ROOM",
        "COSD_TOKEN",
        environment.MARK,
        TOOLS_LISTED,
    )
    """The variables that are passed to cosd's MCP server explicitly."""
    failures = failure_readers.FailureReader()
    approvals = ApprovalReader()
    compaction = CompactionSigns()
    takes_model_option = True
    """The model is chosen through the session's options, and not on the command line."""
    client_meta: dict[str, Any] = {}
    """The program's own extensions that cosd asks for, as the `_meta` of its capabilities."""
    mid_round_settings: tuple[Setting, ...] = SETTINGS
    """A change of these counts in the running round. Any other counts only from the next prompt."""
    missing_tools_advice = "`cos doctor` tries cosd's MCP server. If that works, look in the agent's own log."
    """What the owner can do if the agent does not load the room's tools."""

    def __init__(self, assignment: Assignment, env: dict[str, str]) -> None:
        self._launch = assignment.launch
        self._assignment = assignment
        member_dir = MemberDir(Home(Path(assignment.home)), assignment.member)
        self._env = env = env | {TOOLS_LISTED: str(member_dir.tools_listed)}
        self._files = str(member_dir.files)
        """The agent must be able to read the attached files in this folder, without an approval."""
        own = ToolServer((*PYTHON, "mcp"), env={name: env[name] for name in self.server_variables})
        self._servers = {SERVER: own, **assignment.tool_servers}

    def argv(self) -> tuple[str, ...]:
        return self._launch.argv

    def env(self) -> dict[str, str]:
        return self._env

    def session_arguments(self) -> dict[str, Any]:
        """Return the parameters of session/new, session/resume and session/load."""
        servers = [
            {
                "name": name,
                "command": server.argv[0],
                "args": list(server.argv[1:]),
                "env": [{"name": key, "value": value} for key, value in server.env.items()],
            }
            for name, server in self._servers.items()
        ]
        return {"cwd": self._launch.cwd, "mcpServers": servers}

    def folder_arguments(self, hello: Any) -> dict[str, Any]:
        """Return the session's parameters that open the folder of attached files to the agent."""
        offered = dig(hello, "agentCapabilities", "sessionCapabilities", "additionalDirectories")
        return {} if offered is None else {"additionalDirectories": [self._files]}

    async def prepare(self, request: Callable[..., Awaitable[Any]], session: str) -> None:
        """Make any further requests that a new conversation needs before its first prompt."""

    def prompt_text(self, text: str) -> str:
        """Return text as it must be sent, for the program to pass it to the model unchanged in meaning."""
        return text

    def translate(self, method: str, params: Any) -> Any:
        """Return a notification's parameters as the protocol would have them."""
        return params

    def command_aliases(self, name: str, announced: Any) -> Sequence[str]:
        """Return the other names of a command. `announced` is its entry in the program's list."""
        return ()

    def result_reader(self) -> ResultReader:
        """Return what finds the results of tool calls in this program's updates."""
        return ResultReader()

    def usual_mode(self, initial: str | None) -> str | None:
        """Return the owner's own permission mode, if a session that starts in `initial` must be switched."""
        return None

    def use_model(self, model: str | None) -> None:
        """Have `argv` and `env` name this model."""
        self._launch = replace(self._launch, model=model)

    def usual_model(self) -> str | None:
        """Return the model that the program's environment names, for a program that is started with one."""
        return None

    def mode_in_text(self, update: Any) -> str:
        """Return the new mode, if the program announces a change of mode as text and this update is such."""
        return ""

    def options_of_mode(self, mode: str) -> dict[str, str]:
        """Return the values that the program gives its other config options for as long as it has a mode."""
        return {}

    def refusal_in(self, error: RequestError) -> str | None:
        """Return the program's words if the error is its own refusal, and no fault of its vendor or login."""
        return None if self.failures.kind_of(error) else failure_readers.error_message(error)

    def late_report(self, command: str) -> str:
        """Return the kind of update that tells what this command has set, if it may follow the answer."""
        return ""

    def switches_mode(self, call: ToolCallUpdate) -> bool:
        """Whether the call is for leaving or entering a mode, as the approval of a plan is."""
        return call.kind == "switch_mode"

    def grant_subject(self, call: ToolCallUpdate, option: PermissionOption) -> str:
        """Return what an `always` is for, if its label says that this is more than the one call."""
        return ""

    def describe_grant(self, call: ToolCallUpdate, option: PermissionOption) -> str:
        """Return the words for a `grant_subject`, unless the option's label has them."""
        return ""

    def is_room_tool(self, call: ToolCallUpdate) -> bool:
        """Whether the call is to a room tool. Never judge by the title, which the model may have written."""
        return False

    async def relay_requests(
        self, processes: Callable[[], list[Process]], session: str, decide: Decide
    ) -> None:
        """Pass on the requests for permission that the program leaves out of ACP, for as long as it runs."""

    async def hidden_stop_reason(self) -> str:
        """Return why the prompt really ended, if the program says `end_turn` even of a cut-off answer."""
        return ""

    def usage_reader(self) -> UsageReader:
        return UsageReader()

    async def ask_for_usage(
        self, request: Request, session: str, *, after_command: bool
    ) -> TokenReading | None:
        """Get the running total of a program that does not send it. The program may also send it now."""
        return None

    def may_be_logged_in(self, agent: AgentDescription) -> bool:
        """A program's own word that it is logged out is not always right."""
        return has_login(agent, self._env)

    def _settings_folder(self, variable: str, name: str) -> Path:
        return Path(self._env.get(variable) or Path(self._env.get("HOME", "/")) / name)


def quirks_for(agent: AgentDescription | None, assignment: Assignment, env: dict[str, str]) -> AgentQuirks:
    """Return the quirks that the agent's description names, or else the defaults."""
    if agent is None or agent.acp_quirks is None:
        return AgentQuirks(assignment, env)
    quirks: type[AgentQuirks] = pkgutil.resolve_name(agent.acp_quirks)
    return quirks(assignment, env)


def read_settings(path: Path) -> Any:
    """Read another program's settings. Broken ones give None, since that program will report them."""
    with contextlib.suppress(OSError, ValueError, ShapeError):
        text = documents.read_text(path)
        return documents.parse_toml(text) if path.suffix == ".toml" else json.loads(text)
    return None

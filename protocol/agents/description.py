"""What an agent's module can say about that agent, and the defaults.

The hook imports this module at every step of an agent, so these are plain classes, which cost far less to
define than dataclasses. mypy refuses an agent that leaves out a member of a `Protocol` that has no default.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, Protocol

Json = dict[str, Any]
JsonPaths = dict[tuple[str, ...], Any]
"""Values, by the path of keys that leads to each one in a JSON document."""

FaultKind = Literal["transient", "login", "account"]

LOGIN_ADVICE = "To log in,"
"""If a program does not start for want of a login, the failure ends with a sentence that begins so."""

HOOK_SECONDS = 10
"""The timeout that an agent is told to give an ordinary hook."""


class TerminalTraits:
    """How the agent behaves in the owner's own terminal."""

    delivery_events: tuple[str, ...] = ("prompt", "tool", "stop")
    """The signals whose hook can hand a message to the model."""
    has_wake_hook = False
    """A hook waits in the background, and can wake an idle session with a message."""
    has_queue_command = False
    """`PROGRAM queue` starts a turn in an idle session."""
    reports_background_tasks = False
    """Its hooks name the tasks that a turn leaves running, so a reply can wait for those tasks."""
    hook_answers_dialogs = False
    """A hook can answer a permission dialog, so the owner can answer from the inbox."""
    hook_hides_dialogs = False
    """The terminal shows no dialog while that hook waits."""
    runs_tools_during_dialogs = False
    """Other tools run while a dialog is open, so the end of a tool does not show that it was answered."""
    has_permission_rules = False
    """The owner's permission rules in this agent also limit what the Chief does to its sessions."""
    headless_arguments: tuple[str, ...] = ()
    """Any of these on its command line shows that no person sits at the session."""
    is_headless_when_redirected = False
    """It runs one prompt and exits if its stdin or stdout is not a terminal."""
    inbox_holding_arguments: tuple[str, ...] = ()
    """With any of these on its command line, the session holds messages in its inbox for approval."""
    shared_server_argument: str | None = None
    """This argument marks a process that runs the hooks of all the agent's terminals."""
    faults: dict[str, tuple[FaultKind, str]] = {}
    """The kind and the remedy of a `Fault`, for each error code that blames the vendor or the account."""


class HookFormat:
    """How the agent's hook events are read and answered. The defaults are what most agents agree on."""

    events = {
        "SessionStart": "start",
        "UserPromptSubmit": "prompt",
        "PostToolUse": "tool",
        "PermissionRequest": "permission",
        "Stop": "stop",
        "SessionEnd": "end",
    }
    """The kind of `Signal` that each of the agent's events becomes."""
    listening_events: tuple[str, ...] = ("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop")
    """The events for which the model reads what the hook prints."""
    text_keys: dict[str, tuple[str, ...]] = {"prompt": ("prompt",), "stop": ("last_assistant_message",)}
    """For each kind of signal, the keys of the event that may hold its text, best first."""
    continue_decision = "block"
    """The decision with which a hook at the end of a turn makes the model go on."""

    def is_noise(self, event: Json) -> bool:
        """Whether the event says nothing of the session's state."""
        # After these two, the same terminal goes on under another id.
        return event["hook_event_name"] == "SessionEnd" and event.get("reason") in ("clear", "resume")

    def tool_call(self, event: Json) -> tuple[str | None, Any]:
        """Return the name and the arguments of the tool that the event is about."""
        return event.get("tool_name"), event.get("tool_input")

    def turn_ending(self, text: str, last_reply: Callable[[], str]) -> tuple[str, str]:
        """Return the kind of signal and the text for a turn's end. `last_reply` reads the transcript."""
        return "stop", text

    def mode(self, environ: Mapping[str, str]) -> str:
        """Return the session's mode. If this says "terminal", the daemon also looks at the process."""
        return "terminal"

    def inbox(self, environ: Mapping[str, str]) -> str:
        """Return the path of the socket on which the session takes messages, if it has one."""
        return ""

    def details(self, event: Json) -> Json:
        """Return the fields of `SignalDetails` that the event gives."""
        return {}


class SettingsEditor(Protocol):
    """Collects the edits of a `SetupRecipe`. A `file` is relative to the agent's settings folder."""

    cos: str
    """The full path of the `cos` program."""
    guard_markers: str
    """The folder that holds a file, named by its pid, for each terminal whose tool calls are checked."""
    version: str

    def hook(self, *flags: str, timeout: int = HOOK_SECONDS, **more: Any) -> Json:
        """Return the settings entry that runs `cos hook` for this agent."""

    def tool_server(self) -> Json:
        """Return the settings entry that runs `cos mcp`."""

    def add_file(self, file: str, about: str, content: str | Json) -> None:
        """Add a file that is wholly cosd's. `about` tells the owner what the edit is for."""

    def add_json_entries(self, file: str, about: str, items: JsonPaths, keys: JsonPaths) -> None:
        """Append `items` to lists, and set `keys`, in a JSON file of the owner's."""

    def add_toml_table(self, file: str, about: str, parent: str, values: Json) -> None:
        """Add the table `[PARENT.cosd]` to a TOML file of the owner's."""


class SetupRecipe(Protocol):
    """What `cos setup` adds to the agent's settings, so that its terminals join in."""

    afterwards: str
    """What the owner is told once the agent is set up."""

    def folder(self, environ: Mapping[str, str], user_home: str) -> str:
        """Return the folder that holds the agent's settings."""

    def edit(self, settings: SettingsEditor) -> None:
        """Declare the edits, in the order in which they are shown and made."""


class AgentDescription(Protocol):
    """All that cosd knows about one built-in agent."""

    name: str
    title: str
    keeps_its_name: bool = False
    """An entry of this name in config.toml is this agent, even if it names another program.

    That holds only for the agents of the first release. An owner may have used any later name already.
    """

    program: str
    """The program that speaks ACP."""
    arguments: tuple[str, ...] = ()
    package: str
    """The package that has the program, at the version that cosd is tested with."""
    installer: str = "npm install -g"
    """The command with which the owner installs that package."""
    oldest_node: str | None = None
    """The oldest version of Node.js on which that package runs, if that matters."""
    is_adapter: bool = False
    """The program is an ACP adapter, which cosd offers to install under its home."""
    acp_quirks: str | None = None
    """Its subclass of `AgentQuirks`, as `module:Class`. Only a member's bridge imports that class."""
    resume: tuple[str, ...]
    """The command line that, with a conversation's id, opens the conversation in the agent's own UI."""
    modes: tuple[str, ...] = ()
    """Its permission modes, from the one that allows the least to the one that allows the most."""
    ui_options: dict[str, tuple[str, ...]] = {}
    """The arguments that give its own UI a setting. A key is `model`, `effort` or `mode`, and `{}` in its
    arguments stands for the value. A key such as `mode=plan` overrides that for one value."""
    saved_grants: str = ""
    """Where the agent itself stores what the owner allows for good."""
    reported_usage: tuple[str, ...] = ()
    """Which of "usd" and "tokens" the program is known to report."""
    unasking_modes: tuple[str, ...] = ()
    """The modes, in lower case, in which it runs commands without asking the owner."""
    has_guard_hook: bool = False
    """As a guarded member, it runs cosd's shell guard as a hook before each command."""

    login: str
    """How to log in, as a clause that follows "To log in,"."""
    key_variables: tuple[str, ...]
    login_folder: tuple[str, str]
    """The variable that names the folder of its logins, and the default, relative to the user's home."""
    credential_files: dict[str, str]
    """The files in that folder that show a stored login, each with any text that it must hold to do so."""

    session_id_variable: str | None = None
    """The variable in which the agent gives its session's id to the commands that it runs."""
    session_variables: tuple[str, ...] = ()
    """Patterns for the variables that belong to one running session, which a member must not inherit."""

    terminal: TerminalTraits = TerminalTraits()
    hooks: HookFormat | None = None
    """None if cosd has no hooks for the agent, which can then only be a member."""
    setup: SetupRecipe | None = None

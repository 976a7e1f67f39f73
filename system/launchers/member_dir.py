"""A member's folder under the home holds what its bridge leaves for the daemon and for the next bridge."""

import contextlib
import functools
import os
import time
from pathlib import Path

from msgspec import Struct

from cosd.protocol.fleet import ActivitySample
from cosd.protocol.offers import AgentSettings
from cosd.protocol.orders import Briefing
from cosd.protocol.values import Launch, Process, RoundResult, Usage
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process.environment import MARK, NOBODY, LaunchMark
from cosd.system.process.tree import ProcessTree, cpu_seconds
from cosd.system.settings.config import ToolServer

TOOLS_LISTED = "COSD_TOOLS_LISTED"
"""This variable gives a member's `cos mcp` the path of `MemberDir.tools_listed`."""

UI_SESSION = "COSD_UI_SESSION"
"""This variable gives the UI that `cos attach` opens the path of `MemberDir.ui_session`."""

LOG_BYTES = 1_000_000


class Assignment(Struct, frozen=True):
    """A member's bridge reads this on stdin. Secrets travel this way, never on a command line."""

    home: str
    room: str
    member: str
    epoch: int
    launch: Launch
    like: str | None
    """The bridge handles the quirks of this built-in agent."""
    env: dict[str, str]
    configured_env: dict[str, str]
    bridge_token: str
    member_token: str
    tool_servers: dict[str, ToolServer] = {}
    """These are the MCP servers of the member's preset."""
    guarded: bool = False
    """If this is true, the agent's commands must pass the shell guard."""
    journal_id: str = ""


class Started(Struct, frozen=True):
    """The record of the latest launch, by which a later daemon finds the process."""

    epoch: int
    process: Process
    missing: tuple[str, ...]
    """The member was invited with these environment variables, and this launch lacks them."""
    mark: str = ""
    """The launch's mark names its journal, and the home's path at the time. Releases did not record it."""


class RemoteLaunch(Struct, frozen=True):
    """The record of a launch on another machine, which has the launch's other files."""

    address: str
    epoch: int


class Conversation(Struct, frozen=True):
    """This records the agent's own session, and what that session has been told about the room."""

    session: str
    briefing: Briefing | None = None
    cost_usd: float = 0


class UiSession(Struct, frozen=True):
    """The agent's own UI last opened this conversation. A hook of the UI's writes these fields."""

    session_id: str
    transcript_path: str


class ConversationNotes(Struct, frozen=True):
    """This records what has happened to a member's conversation, beyond what the agent's session says."""

    resets: int = 0
    """The conversation was begun when `Launch.resets` had this value."""
    session: str = ""
    """The other notes are about this session."""
    compacted: bool = False
    """The agent may have lost its briefing."""
    context_peak: int = 0
    total: Usage | None = None
    """The agent's running total of tokens has been counted up to this."""
    reports_totals: bool | None = None
    """This says what the reports of an unknown program have turned out to be, in any session."""


class ResumeRecord(Struct, frozen=True):
    """This records how the tries to resume a conversation have gone, since it last answered a prompt."""

    session: str
    failures: int = 0
    transient_failures: int = 0
    broken_method: str = ""
    """The method that failed last."""
    open_seconds: int = 0
    """The longest time that the conversation has taken to open, if that was long."""


class MemberDir:
    """The files of one member. Checks and channels' bridges use the same layout at another `path`."""

    def __init__(self, home: Home, member: str, path: Path | None = None, *, inside: bool = False) -> None:
        """A launched process passes `inside`, since the folder is its working directory.

        Its records then follow that folder, and never go to another home that is made at the same path.
        """
        self._home = home
        self._member = member
        self.path = path or home.members / member
        self.log = self.path / "bridge.log"
        self.files = self.path / "files"
        """This folder has the copies of the attached files that the member was given."""
        self._records = records = Path() if inside else self.path
        self.lock = records / "lock"
        self.last_output = records / "heard"
        """This file is touched whenever the agent says anything."""
        self.tools_listed = self.path / "tools-listed"
        """`cos mcp` touches this file when the agent asks for the room's tools."""
        self.started = JsonFile(records / "started.json", Started)
        self.result = JsonFile(records / "result.json", RoundResult)
        self.failure = JsonFile(records / "failure.json", str)
        self.conversation = JsonFile(records / "conversation.json", Conversation)
        self.notes = JsonFile(records / "conversation-notes.json", ConversationNotes)
        self.ui_session_path = records / "ui-session.json"
        self.ui_session = JsonFile(self.ui_session_path, UiSession)
        self.resumes = JsonFile(records / "resumes.json", ResumeRecord)
        self.defaults = JsonFile(records / "defaults.json", AgentSettings)
        """The agent's conversation began with these settings, before cosd changed any."""
        self.remote = JsonFile(records / "remote.json", RemoteLaunch)
        """This file exists while a launch of the member may have processes on another machine."""

    def follow_ui(self) -> None:
        """Go on with the conversation that the owner left open in the agent's own UI, which has ended."""
        left, earlier = self.ui_session.read(), self.conversation.read()
        if left and earlier and left.session_id != earlier.session:
            if os.path.exists(left.transcript_path):
                self.conversation.write(Conversation(left.session_id))
            else:  # The agent has stored nothing of it, so it cannot be resumed.
                self.conversation.clear()
        self.ui_session.clear()

    def mark(self, epoch: int) -> str:
        return str(self._mark(epoch))

    def mark_of(self, started: Started) -> LaunchMark:
        return LaunchMark.of({MARK: started.mark}) or self._mark(started.epoch)._replace(journal="")

    def record_launch(self, epoch: int, process: Process, missing: tuple[str, ...] = ()) -> None:
        self.started.write(Started(epoch, process, missing, self.mark(epoch)))

    def own_launch(self) -> Started | None:
        """Return the latest launch if it was made for the home's present journal. No other is signalled."""
        started = self.started.read()
        return started if started and self.mark_of(started).journal == self._home.journal_id else None

    def is_in_place(self) -> bool:
        """Tell a process `inside` the folder whether its home is neither deleted nor moved."""
        with contextlib.suppress(OSError):
            return self.lock.samefile(self.path / self.lock.name)
        return False

    def note_output(self) -> None:
        with contextlib.suppress(OSError):
            self.last_output.touch()

    def running_output(self, round_id: str) -> Path:
        """Return the file that has a round's output until `result` has it. `cos forget` searches the file.

        A released bridge keeps no such file, and a bridge that cannot write to the file deletes it.
        """
        return self._records / f"output-{round_id}.txt"

    def running_errors(self, round_id: str) -> Path:
        """Return the file that has the end of a running command's stderr."""
        return self._records / f"output-{round_id}-errors.txt"

    def begin_running_output(self, round_id: str) -> None:
        self.drop_running_output()
        with contextlib.suppress(OSError):
            self.running_output(round_id).touch()

    def drop_running_output(self) -> None:
        for path in self._records.glob("output-*.txt"):
            with contextlib.suppress(OSError):
                path.unlink()

    def rotate_log(self) -> None:
        """Set a large log aside. Call this between launches, since a running bridge holds the file open."""
        if self.log.exists() and self.log.stat().st_size > LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.1"))

    def tidy(self) -> None:
        """Delete the records of launches that have all ended, and the folder if nothing else is in it."""
        with contextlib.suppress(OSError):
            for record in (self.started, self.result, self.failure):
                record.clear()
            if self.conversation.read() is None:
                self.defaults.clear()
                self.resumes.clear()
            self.drop_running_output()
            self.last_output.unlink(missing_ok=True)
            self.tools_listed.unlink(missing_ok=True)
            self.lock.unlink(missing_ok=True)
            if self.log.exists() and not self.log.stat().st_size:
                self.log.unlink()
            if self.files.exists():
                self.files.rmdir()
            self.path.rmdir()

    def sample_activity(self, epoch: int) -> ActivitySample | None:
        """Measure the processes that came from a launch, apart from the bridge itself."""
        started = self.own_launch()
        if started is None or started.epoch != epoch:
            return None
        bridge = started.process
        output_at = self.last_output.stat().st_mtime_ns if self.last_output.exists() else 0
        living = self.launch_tree(bridge, epoch).living()
        cpu = sum(cpu_seconds(each, own=each != bridge) for each in living)
        pids = tuple(sorted(each.pid for each in living if each != bridge))
        return ActivitySample(time.monotonic(), cpu, pids, output_at)

    def launch_tree(self, root: Process, epoch: int) -> ProcessTree:
        """Return all the processes of the launch with this epoch, even if the home has moved since."""
        started = self.own_launch()
        is_recorded = started and started.process == root
        return tree_of(root, self.mark_of(started) if started and is_recorded else self._mark(epoch))

    def process_tree(self, root: Process, mark: tuple[str, str]) -> ProcessTree:
        """Return the processes that came from `root`, without those that are marked as another's."""
        return ProcessTree(root, mark, functools.partial(_is_independent, self._mark(0)))

    def _mark(self, epoch: int) -> LaunchMark:
        return LaunchMark(self._member, epoch, self._home.journal_id, str(self._home.path))


def channel_dir(home: Home, channel: str, *, inside: bool = False) -> MemberDir:
    return MemberDir(home, f"{NOBODY}channel-{channel}", home.channels / channel, inside=inside)


def tree_of(root: Process, mark: LaunchMark) -> ProcessTree:
    """Return all the processes of the launch that has this root and this mark."""
    return ProcessTree(root, (MARK, str(mark)), functools.partial(_is_independent, mark))


def _is_independent(own: LaunchMark, variables: dict[str, str]) -> bool:
    """A member's `cos` may have started the daemon, which must not die with that member, nor its launches."""
    mark = LaunchMark.of(variables)
    return bool(mark and mark.home == own.home and (mark.name, mark.journal) != (own.name, own.journal))


def folder_problem(cwd: str) -> str:
    """Return why a member cannot run in this folder, or an empty string if it can."""
    advice = "Bring it back, or invite a new member. If it has moved, run `cos room move`."
    return "" if os.path.isdir(cwd) else f"Its folder {cwd} is gone. {advice}"

"""The REPL shows a live timeline above a prompt. Without a terminal, it runs the lines of stdin."""

import asyncio
import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import AsyncGenerator, Iterable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition, has_completions, is_searching
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.patch_stdout import StdoutProxy
from rich.console import RenderableType
from rich.text import Text

from cosd.frontends.connection import connect
from cosd.frontends.display import plain, terminal
from cosd.protocol.chief import ROOM
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import GetStatus, OpenRoom
from cosd.protocol.values import MERGE, PUSH
from cosd.system.home import PYTHON, Home

from . import agent_commands, comment_lines, dragged_images, toolbar
from .ask_queue import answer_keys
from .completer import RoomCompleter, is_cosds
from .feed import Feed
from .interrupting import CONFIRMING_SECONDS, InterruptKey
from .pending_files import PendingFiles

HELP = """\
Plain text goes to the coordinator. Begin with @name, @all or @chief to choose.

/invite codex   Adds a member. Any `cos` command runs in this room.
/status  /log  /diff  /comment  /usage  /inbox  /update  /reset
/pr NAME        Opens a member's pull request; alone, lists them.
/say --issue 7  Makes a task of an issue, with its own pull request.
/cancel NAME    Interrupts a member. /say --now TEXT interrupts and redirects.
/show w12       Unfolds an output, a diff or a thought; alone, the latest.
/file PATH      Attaches a file; alone, takes files off. Or drag an image in.
/compact        Runs an agent's own command, as does @name /compact.
/commands       Lists those. Two slashes, as in //status, begin a message.
/help all       Lists every `cos` command. /help NAME explains one.

Enter           Sends. Alt-Enter, or \\ and then Enter, starts a new line.
Esc Esc         Interrupts the one member that works. So does Ctrl-C twice.
Ctrl-Y, Ctrl-N  Answer the ask shown below with yes or no.
Ctrl-O          Goes through all asks, with every answer.
Ctrl-T          Shows and hides the members' to-do lists.
Tab             Completes. Up, Down and Ctrl-R go through history.
Ctrl-D          Leaves. The members work on.
"""
ESCAPE_SECONDS = 0.1
"""An Esc that no other byte follows for this long is the key itself, and not the start of an Alt key."""
_TAKE_TEXT = ("say", "answer", "run", "goal", "edit", "plan", "chief", "comment")
_TO_CHIEF = re.compile(r"\s*@chief[,:]?\s+")


def run(room: str | None) -> None:
    home = Home.find()
    with connect(home, room) as client:
        if sys.stdin.isatty() and sys.stdout.isatty():
            name = client.call(OpenRoom(client.room or "")).name
            client.close()
            Repl(home, name).run()
        else:
            _run_script(client, sys.stdin)


class _History(FileHistory):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._path = path
        self._offered: set[str] = set()
        self._checked_at = 0

    async def load(self) -> AsyncGenerator[str, None]:
        """Read the file for each prompt, so that Up cannot bring back what `cos forget` has removed."""
        entries = list(self.load_history_strings())
        self._offered = set(entries)
        for entry in entries:
            yield entry

    def store_string(self, string: str) -> None:
        """A /forget line may hold the very secret that the owner wants gone."""
        if string.split()[:1] != ["/forget"]:
            super().store_string(string)

    def has_lost_entries(self) -> bool:
        """Return whether the file has just lost any entry that the open prompt has loaded."""
        with contextlib.suppress(OSError):
            before, self._checked_at = self._checked_at, self._path.stat().st_mtime_ns
            return before != self._checked_at and not self._offered.issubset(self.load_history_strings())
        return False


class Repl:
    def __init__(self, home: Home, room: str) -> None:
        self._client = client = connect(home, room, lambda line: self._show(Text(plain.safe(line), "dim")))
        self._history = _History(home.path / "history")
        self._out = terminal.console()
        self._above_prompt = StdoutProxy(sleep_between_writes=0.05, raw=True)
        self._feed = Feed(client.twin(), self._show, lambda: self._prompt.app.invalidate())
        self._draft = ""
        self._files = PendingFiles()
        self._shows_todos = False
        self._interrupt_key = InterruptKey()
        self._notice = ("", 0.0)
        """The toolbar shows this answer to a key until this time."""
        self._prompt: PromptSession[str] = PromptSession(
            lambda: [("class:prompt", self._label())],
            history=self._history,
            completer=RoomCompleter(self._feed, client),
            key_bindings=self._keys(),
            bottom_toolbar=lambda: toolbar.lines(
                self._feed, self._out.width - 1, self._shows_todos, self._present_notice()
            ),
            style=toolbar.STYLE,
            multiline=True,
            erase_when_done=True,
            reserve_space_for_menu=4,
            complete_while_typing=Condition(lambda: self._prompt.default_buffer.text[:1] in ("/", "@")),
        )
        self._prompt.app.before_render += self._drop_forgotten_history
        self._prompt.app.key_processor.before_key_press += self._drop_forgotten_history
        self._prompt.app.ttimeoutlen = ESCAPE_SECONDS
        self._prompt.default_buffer.on_text_changed += self._forget_last_key
        self._prompt.default_buffer.on_cursor_position_changed += self._forget_last_key

    def run(self) -> None:
        self._show(Text(f"Room {self._client.room}. /help shows the keys, and Ctrl-D leaves.", "dim"))
        self._feed.start()
        with self._client, contextlib.closing(self._above_prompt), contextlib.suppress(EOFError):
            while True:
                with contextlib.suppress(KeyboardInterrupt):
                    draft, self._draft = self._draft, ""
                    self._submit(self._prompt.prompt(default=draft))

    def _label(self) -> str:
        line = self._prompt.default_buffer.text
        return f"{self._client.room}{self._files.label(line if _takes_images(self._client, line) else '')}> "

    def _notify(self, notice: str) -> None:
        self._notice = (notice, time.monotonic() + CONFIRMING_SECONDS)
        self._prompt.app.create_background_task(self._redraw_after(CONFIRMING_SECONDS))

    async def _redraw_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._prompt.app.invalidate()

    def _present_notice(self) -> str:
        notice, until = self._notice
        return notice if time.monotonic() < until else ""

    def _forget_last_key(self, sender: object = None) -> None:
        self._interrupt_key.reset()
        self._notice = ("", 0.0)

    def _drop_forgotten_history(self, sender: object) -> None:
        """Go back to the half-typed line, and reset the buffer, which then loads the history again."""
        if self._history.has_lost_entries():
            buffer = self._prompt.default_buffer
            buffer.history_forward(sys.maxsize)
            buffer.reset(buffer.document)

    def _submit(self, line: str) -> None:
        if _is_command(line):
            print(plain.safe(f"{self._client.room}> {line}"), flush=True)
        try:
            with self._feed.queue.withholding((PUSH, MERGE) if line.split()[:1] == ["/pr"] else ()):
                said = _execute(self._client, self._files, line)
            if said:
                self._show(Text(said, "dim"))
        except CosdError as refusal:
            self._show(Text(plain.safe(refusal.message), "red"))
            # A message may be long, and stays for editing. A command is retyped, or brought back with Up.
            self._draft = "" if _is_command(line) else line
        if _is_command(line) or _TO_CHIEF.match(line):
            self._feed.queue.note_command(time.monotonic())
        if not line.startswith("/daemon stop"):
            self._feed.resume()

    def _show(self, renderable: RenderableType) -> None:
        """Print above the prompt, from any thread. The half-typed line is redrawn below the output."""
        with self._out.capture() as captured:
            self._out.print(renderable, crop=False)
        self._above_prompt.write(captured.get())

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        has_two_way_ask = Condition(lambda: any(map(answer_keys, self._feed.queue.asks[:1])))
        is_empty = Condition(lambda: not self._prompt.default_buffer.text)
        is_anyone_working = Condition(lambda: any(member.round for member in self._feed.status.members))

        @Condition
        def is_lone_key() -> bool:
            """An Alt key arrives as Esc together with another key."""
            processor = self._prompt.app.key_processor
            return len(processor.key_buffer) == 1 and not processor.input_queue

        @keys.add("escape", filter=is_lone_key & has_completions, eager=True)
        def _(event: KeyPressEvent) -> None:
            event.current_buffer.cancel_completion()

        @keys.add(
            "escape", filter=is_lone_key & is_anyone_working & ~has_completions & ~is_searching, eager=True
        )
        def _(event: KeyPressEvent) -> None:
            self._interrupt("Esc")

        @keys.add("c-c", filter=is_empty & ~is_searching)
        def _(event: KeyPressEvent) -> None:
            self._interrupt("Ctrl-C")

        @keys.add(Keys.BracketedPaste, filter=~is_searching)
        def _(event: KeyPressEvent) -> None:
            self._paste(event.data.replace("\r\n", "\n").replace("\r", "\n"))

        @keys.add("enter", filter=Condition(lambda: not self._prompt.app.layout.is_searching))
        def _(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            if buffer.document.char_before_cursor == "\\" and buffer.cursor_position:
                buffer.delete_before_cursor()
                buffer.newline(copy_margin=False)
            elif self._interrupt_key.awaits_second_press(time.monotonic()):
                buffer.newline(copy_margin=False)  # Without an Alt key, Esc and then Enter starts a new line.
            else:
                buffer.validate_and_handle()

        @keys.add("escape", "enter")
        def _(event: KeyPressEvent) -> None:
            event.current_buffer.newline(copy_margin=False)

        @keys.add("c-y", filter=has_two_way_ask)
        def _(event: KeyPressEvent) -> None:
            self._answer("yes")

        @keys.add("c-n", filter=has_two_way_ask)
        def _(event: KeyPressEvent) -> None:
            self._answer("no")

        @keys.add("c-t")
        def _(event: KeyPressEvent) -> None:
            self._shows_todos = not self._shows_todos

        @keys.add("c-o")
        def _(event: KeyPressEvent) -> None:
            self._draft = event.current_buffer.text
            event.app.exit(result="/inbox")

        return keys

    def _answer(self, answer: str) -> None:
        self._forget_last_key()
        if ask := self._feed.queue.take(time.monotonic()):
            with self._showing_refusal():
                self._client.answer(ask.code, answer)
        else:
            self._notify("Nothing was answered: this ask has only just come up. Read it, and press again.")

    def _interrupt(self, key: str) -> None:
        meant = self._interrupt_key.press(key, self._feed.status.members, time.monotonic())
        if isinstance(meant, str):
            self._notify(meant)
            return
        self._forget_last_key()
        with self._showing_refusal():
            cancelled = self._client.call(Cancel(meant.id, meant.round))
            doubt = " cosd cannot end its program, so it may go on." if cancelled.may_go_on else ""
            self._show(Text(plain.line(f"Asked {cancelled.name} to stop.{doubt}"), "dim"))

    def _paste(self, pasted: str) -> None:
        buffer = self._prompt.default_buffer
        words = dragged_images.as_words(pasted)
        if words is None or not _takes_images(self._client, buffer.document.text_before_cursor + words):
            buffer.insert_text(pasted)
            return
        space = " " if buffer.document.text_before_cursor[-1:].strip() else ""
        buffer.insert_text(f"{space}{words} ")
        with self._showing_refusal():
            self._show(Text(self._files.copy_dragged(self._client, words), "dim"))

    @contextlib.contextmanager
    def _showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except CosdError as refusal:
            self._show(Text(plain.safe(refusal.message), "red"))


def _run_script(client: Client, lines: Iterable[str]) -> None:
    """Run each line as if it had been typed. This is how the REPL works without a terminal."""
    files = PendingFiles()
    with contextlib.suppress(EOFError):
        for line in lines:
            if said := _execute(client, files, line.lstrip("\ufeff").rstrip("\r\n"), scripted=True):
                print(said, flush=True)


def _is_command(line: str) -> bool:
    """A line that begins with two slashes or with a path, such as /etc/hosts or /tmp, is a message."""
    if not line.startswith("/"):
        return False
    first = line.split(maxsplit=1)[0]
    return "/" not in first[1:] and (not os.path.lexists(first) or is_cosds(line))


def _takes_images(client: Client, line: str) -> bool:
    """Return whether the images that a line names go with it. The Chief takes no files."""
    return not (_is_command(line) or _TO_CHIEF.match(line) or client.room == ROOM)


def _execute(client: Client, files: PendingFiles, line: str, *, scripted: bool = False) -> str:
    """Send a line as a message or run it as a command. Return any feedback that the timeline lacks."""
    if not line.strip():
        return ""
    if (to_chief := _TO_CHIEF.match(line)) and not _has_member(client, ROOM):
        line = shlex.join(["/chief", "say", "--wait", "--", line[to_chief.end() :]])
    if not _is_command(line) or (not is_cosds(line) and agent_commands.is_the_coordinators(client, line)):
        text = line[1:] if line.startswith("//") else line
        receipt = files.send(client, text, with_images=not scripted and _takes_images(client, line))
        at_once = all(delivery.state == "running" for delivery in receipt.deliveries)
        return plain.receipt(receipt) if scripted or not at_once else plain.safe(receipt.hint)
    argv = comment_lines.split(line[1:]) or _split(line[1:])
    if argv in (["quit"], ["exit"]):
        raise EOFError
    if argv[:1] == ["file"]:
        return files.add(client, argv[1:])
    if argv[:1] == ["show"]:
        has_id = argv[1:] and not argv[1].startswith("-")
        argv = ["log", "--show", *([] if has_id else ["last"]), *argv[1:]]
    if argv in ([], ["help"]):
        print(HELP, flush=True)
        return ""
    if argv[0] == "help":
        argv = ["--help"] if argv[1:] == ["all"] else [*argv[1:], "--help"]
    if argv[0] in _TAKE_TEXT and argv[-1] == "-" and not scripted:
        print("Type the text, and then Ctrl-D on a line of its own. Ctrl-C gives up.", flush=True)
    status = _run_command(client, argv, scripted)
    if scripted and status:
        raise CosdError(Code.FAILED, f"{line[:80]} failed, so the lines after it were not run.")
    return ""


def _has_member(client: Client, name: str) -> bool:
    with contextlib.suppress(CosdError):
        return client.room != ROOM and any(member.name == name for member in client.call(GetStatus()).members)
    return False


def _split(line: str) -> list[str]:
    """Split as a shell would. An apostrophe within a word is not a quote, nor is a lone one in prose."""
    try:
        guarded = re.sub(r"(?<=\w)'(?=\w)", "\0", line)
        return [word.replace("\0", "'") for word in shlex.split(guarded)]
    except ValueError as error:
        if line.split()[0] in _TAKE_TEXT:
            return line.split()
        raise CosdError(Code.USAGE, f"The line cannot be split: {error}. Check its quotes.") from None


def _run_command(client: Client, argv: list[str], scripted: bool) -> int:
    """Run a command in its own process, so that Ctrl-C ends the command and not the REPL."""
    env = os.environ | {"COSD_HOME": client.home, "COSD_ROOM": client.room or ""}
    with subprocess.Popen(
        [*PYTHON, *argv], env=env, stdin=subprocess.DEVNULL if scripted else None
    ) as command:
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return command.wait()
        finally:
            signal.signal(signal.SIGINT, before)

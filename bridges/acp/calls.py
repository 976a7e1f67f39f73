"""Assembles an agent's tool calls, which arrive in parts, so that the owner sees each call whole."""

import asyncio
import contextlib
import dataclasses
import json
import re
import shlex
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from cosd.bridges.common.output import bounded, clean
from cosd.bridges.previews.diffs import preview_of
from cosd.bridges.previews.options import OptionMeaning, label
from cosd.protocol.previews import CallPreview
from cosd.protocol.values import ToolCall
from cosd.protocol.work import ENDINGS

from .wire import PermissionOption, ToolCallUpdate, block_text, text

TITLE_BYTES = 2000
LATE_PLAN_SECONDS = 2

_TOOL_NAME = re.compile(r"[\w.-]{1,200}")
"""Some programs announce a call under the tool's name, and later give it a title that lacks the name."""

_ANSWERS = {"allow_once": "yes", "allow_always": "always", "reject_once": "no", "reject_always": "never"}
_ANSWERS_BY_VERB = {"allow": "always", "reject": "never"}
"""These cover a kind that ACP may add, such as allow_session. The owner is told that it may last."""


class TrackedToolCall:
    """One tool call, as far as its updates have described it."""

    def __init__(self, id: str) -> None:
        self.merged = ToolCallUpdate(id, "a tool", "", "pending", None, [], None)
        self._has_details = asyncio.Event()

    @property
    def status(self) -> str:
        return self.merged.status

    def apply(self, update: ToolCallUpdate) -> None:
        known = self.merged
        status = update.status or known.status
        arguments = update.raw_input or known.raw_input or None
        if isinstance(update.raw_input, dict) and isinstance(known.raw_input, dict):
            arguments = known.raw_input | update.raw_input
        content = update.content or known.content
        if status in ENDINGS:  # By then, content is the tool's output.
            content = [part for part in known.content if not arguments and "path" not in part]
            content += [{"type": "diff", "path": text(part, "path")} for part in _diffs(known)]
        if arguments or content:
            self._has_details.set()
        self.merged = ToolCallUpdate(
            known.call_id,
            update.title or known.title,
            update.kind or known.kind,
            status,
            arguments,
            content,
            update.meta or known.meta,
            update.name or known.name or (update.title if _TOOL_NAME.fullmatch(update.title) else ""),
            update.locations or known.locations,
        )

    async def described(self) -> ToolCallUpdate:
        """Return the call for its approval. Claude Code's request can overtake the update with its plan."""
        if self.merged.kind == "switch_mode":
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_details.wait(), LATE_PLAN_SECONDS)
        return self.merged

    def assembled(self) -> ToolCall:
        return _as_tool_call(self.merged, bounded(self.merged.title, TITLE_BYTES))


class CallOrigin(NamedTuple):
    """This says where the program that made a call runs."""

    cwd: str
    env: Mapping[str, str]
    session_id: str


class ApprovalReader:
    """What cosd knows of a program's requests for permission. An agent's module may know more."""

    meanings: tuple[OptionMeaning, ...] = ()
    """The first entry that matches an option says what the option grants."""

    def complete(self, call: ToolCallUpdate, origin: CallOrigin) -> ToolCallUpdate:
        """Add what the program leaves out of a request. This may read files."""
        return call

    def cautions(self, call: ToolCallUpdate) -> tuple[str, ...]:
        """Return what the owner should know of a call, and cannot learn from its arguments."""
        return ()

    def shell_folder(self, call: ToolCallUpdate, origin: CallOrigin) -> str:
        """Return the folder in which an earlier command has left the program's shell. This may read files."""
        return ""


class Presentation(NamedTuple):
    """This is what the owner is shown of a request for permission."""

    call: ToolCall
    preview: CallPreview
    labels: dict[str, str]


def present(
    call: ToolCallUpdate, named: dict[str, PermissionOption], reader: ApprovalReader, origin: CallOrigin
) -> Presentation:
    """This reads files and runs git, so it must not run on the event loop."""
    call = reader.complete(call, origin)
    diffs = _diffs(call)
    preview = preview_of(
        call.kind, call.raw_input, origin.cwd, tool=call.name, blocks=diffs, locations=call.locations
    )
    given = call.raw_input if isinstance(call.raw_input, dict) else {}
    covered = preview.covered
    if diffs and preview.cut and not call.raw_input:
        call = dataclasses.replace(call, raw_input={"call": call.title, "changes": diffs})
        covered = ("changes",) if preview.files else ()
    elif not call.raw_input:
        covered = ("note", "files") if preview.files else ("note",)
    preview = replace(
        preview,
        covered=covered,
        folder=clean(reader.shell_folder(call, origin)) if call.kind == "execute" else "",
        notes=(*preview.notes, *reader.cautions(call)),
        agent_notes=tuple(clean(note) for note in _notes(call) if note not in given.values()),
    )
    labels = {
        word: label(reader.meanings, each.id, bounded(each.name, TITLE_BYTES), each.kind, call.kind)
        for word, each in named.items()
    }
    return Presentation(_as_tool_call(call, _whole_title(call)), preview, labels)


def name_options(options: list[PermissionOption]) -> dict[str, PermissionOption]:
    """Name the options by kind, since every program has its own ids. A second `always` is `always-2`."""
    named = {}
    for word in _ANSWERS.values():
        for number, option in enumerate((each for each in options if _answer(each.kind) == word), 1):
            named[word if number == 1 else f"{word}-{number}"] = option
    return named


def _answer(kind: str) -> str | None:
    return _ANSWERS.get(kind) or _ANSWERS_BY_VERB.get(kind.partition("_")[0])


def guard_objection(call: ToolCall, kind: str) -> str | None:
    """Return the shell guard's objection, if the call runs a command that the guard denies."""
    from cosd.rules.shell.guard import judge

    arguments = json.loads(call.arguments)
    given = arguments if isinstance(arguments, dict) else {}
    line = given.get("command") or given.get("cmd")
    if not line and kind == "execute":
        line = given.get("call")  # a call with no arguments has its command as its title
    if not line:
        return None
    verdict = judge(shlex.join(map(str, line)) if isinstance(line, list) else str(line))
    return None if verdict.allowed else verdict.advice


def _whole_title(call: ToolCallUpdate) -> str:
    """Return the title uncut, since it may be all that says what the call does, and with the tool's name."""
    name, title = call.name, call.title
    if call.kind == "execute" or not call.raw_input or name.rpartition("__")[2].lower() in title.lower():
        return clean(title)
    return clean(name if title in name else f"{name}: {title}")


def _as_tool_call(call: ToolCallUpdate, title: str) -> ToolCall:
    """Some programs give no arguments, but a title that is the command, notes, or diffs."""
    described = {"note": "\n".join(_notes(call)), "files": [text(part, "path") for part in _diffs(call)]}
    arguments = call.raw_input or {"call": call.title} | {
        key: each for key, each in described.items() if each
    }
    shown = clean(json.dumps(arguments, ensure_ascii=False))
    return ToolCall(bounded(call.call_id, TITLE_BYTES), title, call.status, shown)


def _diffs(call: ToolCallUpdate) -> list[dict[str, Any]]:
    return [part for part in call.content if text(part, "type") == "diff"]


def _notes(call: ToolCallUpdate) -> list[str]:
    return [note for part in call.content if (note := block_text(part.get("content")))]

"""Reads a tool call's result from an update. ACP leaves most of its shape to each program."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from cosd.bridges.common import fields

from .images import linked_image_path
from .saved_output import SavedOutput
from .todos import todo_list

CAPABILITIES = {"terminal_output": True, "terminal_output_delta": True}
"""Only a client that has these in its capabilities' `_meta` gets a command's output as it is printed."""

_EXIT_FIELDS = (("exit_code",), ("exitCode",), ("returncode",), ("metadata", "exit"))
_TEXT_FIELDS = ("formatted_output", "content", "output", "stdout", "stderr", "error")
_FENCE = re.compile(r"(`{3,})\w*\n")


@dataclass
class ToolResult:
    """What one update says of a call's result."""

    added: str = ""
    """This text follows the output so far."""
    whole: str | None = None
    """This text replaces the output so far."""
    is_from_terminal: bool = False
    """The command has printed this text, so it is no description of the call."""
    is_running: bool = False
    """The call has begun to run, even if its status is still pending."""
    is_from_subagent: bool = False
    todos: str | None = None
    exit_status: int | None = None
    has_exited: bool = False
    is_cancelled: bool = False
    is_cut: bool = False
    """The program has sent only a part of the output."""
    saved: SavedOutput | None = None
    diffs: list[dict[str, Any]] = field(default_factory=list)
    blocks: list[Any] = field(default_factory=list)
    """These content blocks are not text, or link to an image."""


class ResultReader:
    """Reads the shapes that several programs use. An agent's module overrides what is particular to it."""

    marks_subagent_text = True
    """If this is false, all text that comes while a subagent's call is running is the subagent's."""
    streams_subagent_text = True
    """If this is false, each chunk of a subagent's text is a whole message."""
    cut_signs: tuple[str, ...] = ()
    """These patterns match the notes that the program leaves where it has cut an output."""

    def correct(self, update: Any) -> None:
        """Mend in place what the program is known to get wrong in an update, or in the call of a request."""

    def read(self, update: Any) -> ToolResult:
        result = _read_content(update)
        text = result.whole or result.added
        result.is_cut = any(re.search(sign, text) for sign in self.cut_signs)
        result.todos = todo_list(fields.dig(update, "rawInput", "todos"))
        result.is_from_subagent = bool(fields.text(update, "rawInput", "subagent_type"))
        return result

    def parent_call(self, update: Any) -> str:
        """Return the id of the call whose subagent has sent this update, or an empty string."""
        return fields.text(update, "_meta", "parentToolCallId")

    def late_updates(self, session_id: str) -> list[dict[str, Any]]:
        """Return updates that complete earlier ones, with facts that the program keeps elsewhere."""
        return []


def as_exit_status(value: object) -> int | None:
    return value if type(value) is int and abs(value) < 2**32 else None


def _read_content(update: Any) -> ToolResult:
    meta, raw = fields.dig(update, "_meta"), fields.dig(update, "rawOutput")
    result = ToolResult()
    texts = []
    for part in fields.objects(update, "content"):
        kind = fields.text(part, "type")
        if kind == "diff":
            result.diffs.append(part)
        elif kind != "terminal":
            block = part.get("content") if kind in ("content", "") else part
            if (text := text_of(block)) is None:
                result.blocks.append(block)
            else:
                texts.append(_unfenced(text))
                result.blocks += [block] if linked_image_path(block) else []
    if any(texts):
        result.whole = "\n".join(texts)
    elif not (result.diffs or result.blocks):
        result.whole = _raw_text(raw, result.blocks) or None
    result.added = "".join(
        fields.text(meta, key, "data") for key in ("terminal_output_delta", "mcp_output_delta")
    )
    if printed := fields.text(meta, "terminal_output", "data"):
        result.whole = printed
    result.is_from_terminal = bool(printed or fields.text(meta, "terminal_output_delta", "data"))
    result.has_exited = fields.dig(meta, "terminal_exit") is not None
    stated = [
        fields.dig(meta, "terminal_exit", "exit_code"),
        *(fields.dig(raw, *path) for path in _EXIT_FIELDS),
    ]
    result.exit_status = next((each for each in stated if as_exit_status(each) is not None), None)
    return result


def text_of(block: Any) -> str | None:
    """Return a content block as text, or None if the block has none."""
    kind = fields.text(block, "type")
    if kind in ("text", ""):
        return fields.text(block, "text")
    if kind == "resource_link":
        return fields.text(block, "uri")
    found = fields.dig(block, "resource", "text")
    return found if isinstance(found, str) else None


def _unfenced(text: str) -> str:
    """Some programs wrap output in a Markdown code block, for clients that render it."""
    opening = _FENCE.match(text)
    if opening and text.endswith(closing := f"\n{opening[1]}"):
        return text[opening.end() : -len(closing)]
    return text


def _raw_text(raw: Any, others: list[Any]) -> str:
    """Return the text of a `rawOutput`, and add its content blocks that are not text to `others`."""
    if raw is None or isinstance(raw, str):
        return raw or ""
    lists = (raw, fields.dig(raw, "content"), fields.dig(raw, "result", "content"))
    for blocks in (each for each in lists if isinstance(each, list) and each):
        if all(fields.text(block, "type") for block in blocks):
            others += [block for block in blocks if text_of(block) is None]
            return "\n".join(filter(None, map(text_of, blocks)))
    named = [raw[name] for name in _TEXT_FIELDS if isinstance(fields.dig(raw, name), str)]
    if named:
        return "\n".join(dict.fromkeys(filter(None, named)))
    is_only_a_status = isinstance(raw, dict) and raw.keys() <= {path[0] for path in _EXIT_FIELDS}
    return "" if is_only_a_status else json.dumps(raw, ensure_ascii=False, indent=2)

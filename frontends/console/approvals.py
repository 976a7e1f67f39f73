"""This module takes approvals apart for the page, so that their text is read in one place only."""

from collections.abc import Iterable
from typing import Any

from cosd.protocol import approval_text
from cosd.protocol.tool_arguments import indent
from cosd.protocol.values import AskKind
from cosd.rules.asks import gist
from cosd.rules.names import legible

from . import markdown

_KINDS = (AskKind.APPROVAL, AskKind.TERMINAL, "ask")
"""The last is the kind of an ask's entry in the log."""


def add_parts(asks: Iterable[dict[str, Any]]) -> None:
    """Give each ask or log entry that is about a tool call the field `approval`."""
    for ask in asks:
        if ask["kind"] in _KINDS and approval_text.is_approval(ask["text"]):
            parts = approval_text.read(ask["text"])
            ask["approval"] = parts._asdict() | {
                "command": approval_text.command_in(ask["text"]),
                "gist": gist(ask["text"]),
                "tree": markdown.tree(legible(parts.body.replace("\r\n", "\n")))
                if parts.kind == "plan"
                else None,
                "arguments": indent(ask.get("arguments", "")),
            }

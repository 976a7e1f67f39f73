"""This module lays out temporary chats, as a table or as a card for one chat."""

import time
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from cosd.protocol.chats import ChatOutcome, ChatStatus, ChatView
from cosd.rules.durations import Style, format_duration
from cosd.rules.names import one_line

from . import plain, widgets

_STYLES = {ChatStatus.PENDING: "yellow", ChatStatus.ACTIVE: "green", ChatStatus.FAILED: "red"}


def table(chats: Sequence[ChatView]) -> RenderableType:
    if not chats:
        return Text("There are no chats. `cos chat ask` starts one.")
    rows = [
        (
            chat.id,
            _status(chat),
            chat.channel,
            _deadline(chat),
            one_line(chat.question or chat.name, 50),
            one_line(chat.response.content, 40) if chat.response else "",
        )
        for chat in chats
    ]
    return widgets.table(*rows, header=("CHAT", "STATUS", "CHANNEL", "DEADLINE", "", "ANSWER"))


def card(chat: ChatView) -> RenderableType:
    facts = {
        "Group": f"{chat.name} ({chat.channel}{f', {chat.group}' if chat.group else ''})",
        "People": ", ".join(chat.people),
        "Deadline": _deadline(chat),
        "Options": " | ".join(chat.options),
        "Note": chat.reason,
        "Error": chat.error or "",
        "File": chat.path or "",
    }
    parts: list[RenderableType] = [Text.assemble((f"Chat {chat.id}  ", "bold"), _status(chat))]
    if chat.question:
        parts.append(widgets.QuoteBlock(plain.safe(chat.question)))
    parts.append(widgets.table(*((Text(key, "dim"), value) for key, value in facts.items() if value)))
    if said := chat.response:
        parts += [
            Text(f"{plain.line(said.responder)} answered:"),
            widgets.QuoteBlock(plain.safe(said.content), bar="green"),
        ]
    return Group(*parts)


def _status(chat: ChatView) -> Text:
    if chat.outcome is ChatOutcome.ANSWERED:
        return Text("answered" if chat.status is ChatStatus.EXPIRED else f"{chat.status}, answered", "bold")
    return Text(chat.status, _STYLES.get(chat.status, "dim"))


def _deadline(chat: ChatView) -> str:
    left = chat.expires_at - time.time()
    if left > 0 and chat.status in (ChatStatus.EXPIRED, ChatStatus.FAILED):
        return "ended"
    if left > 0:
        return f"in {format_duration(left, Style.COMPACT)}"
    return f"{format_duration(-left, Style.COMPACT)} ago"

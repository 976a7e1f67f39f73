"""Notices which of the owner's answers last for a session, and gives them again to a later process.

A later request is allowed only if it is for what the owner's answer named, and only once
each time. So what cosd restores is never wider than what the owner was shown.
"""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from cosd.bridges.common.agent_reports import short
from cosd.bridges.previews.options import CONVERSATION, FOR_GOOD, MODE, label
from cosd.protocol.link import Link
from cosd.protocol.ops.bridges import KeepGrant
from cosd.protocol.orders import SettingsOrder

from . import wire
from .quirks import AgentQuirks

_EXPLANATIONS = ("description", "justification", "reason", "timeout")
"""A model words these arguments anew for each call of the same command."""
_OPEN_CALLS = 200
_ONE_TURN = "Until this turn ends"


@dataclass
class _OpenCall:
    """What is known of a tool call that has not ended. A permission request may give only the call's id."""

    fields: dict[str, Any] = field(default_factory=dict)
    answer: KeepGrant | None = None
    """The owner has allowed the call with this answer, which may switch the mode."""


class GrantKeeper:
    def __init__(self, link: Link, quirks: AgentQuirks, order: SettingsOrder) -> None:
        self._link = link
        self._quirks = quirks
        self.order = order
        self._calls: dict[str, _OpenCall] = {}

    @property
    def is_in_a_call(self) -> bool:
        return bool(self._calls)

    def on_update(self, update: Any) -> None:
        kind = wire.text(update, "sessionUpdate")
        if kind in ("tool_call", "tool_call_update"):
            if wire.text(update, "status") in ("completed", "failed"):
                self._calls.pop(wire.identifier(update, "toolCallId"), None)
            else:
                self._merge(update)
        elif kind in ("agent_message_chunk", "agent_thought_chunk"):
            self._calls = {key: call for key, call in self._calls.items() if not call.answer}

    def end_round(self) -> None:
        self._calls.clear()

    def granted_option(self, request: Any) -> wire.PermissionOption | None:
        """Return the option that allows a request once, if the owner has answered `always` to its like."""
        call = self._merge(wire.dig(request, "toolCall"))
        options = wire.read_permission_options(request)
        if self.order.allowed and any(self._digest(call, each) in self.order.allowed for each in options):
            return next((each for each in options if each.kind == "allow_once"), None)
        return None

    def on_answer(self, request: Any, key: str, option: wire.PermissionOption) -> None:
        """Take the owner's answer to a request, before the agent gets it."""
        call = self._merge(wire.dig(request, "toolCall"))
        described = wire.read_tool_call(call.fields)
        shown = label(self._quirks.approvals.meanings, option.id, option.name, option.kind, described.kind)
        words = shown if shown.startswith(CONVERSATION) else option.name
        answer = KeepGrant(key, self.order.revision, short(words), short(self._title(described, option)))
        if option.kind.startswith("reject"):
            self._calls.pop(described.call_id, None)
        elif option.kind != "allow_once" or self._quirks.switches_mode(described):
            call.answer = answer
        # The agent itself stores what lasts for good, and a switch of mode is kept when it happens.
        if not shown.startswith((FOR_GOOD, MODE, _ONE_TURN)) and (digest := self._digest(call, option)):
            self._link.send(KeepGrant(key, answer.revision, answer.answer, answer.title, digest=digest))

    def on_mode_change(self, mode: str) -> None:
        """Keep a mode that the agent has entered because of an answer: after it, and before its call ends."""
        for call in reversed(self._calls.values()):
            if answer := call.answer:
                self._link.send(KeepGrant(answer.key, answer.revision, answer.answer, answer.title, mode))
                call.answer = None
                return

    def _merge(self, update: Any) -> _OpenCall:
        call = self._calls.setdefault(wire.identifier(update, "toolCallId"), _OpenCall())
        for name in ("toolCallId", "title", "kind", "rawInput", "locations", "_meta"):
            call.fields[name] = wire.dig(update, name) or call.fields.get(name)
        if paths := [wire.text(each, "path") for each in wire.objects(update, "content") if "path" in each]:
            call.fields["paths"] = paths
        if notes := [wire.block_text(each.get("content")) for each in wire.objects(update, "content")]:
            call.fields["notes"] = notes
        if len(self._calls) > _OPEN_CALLS:
            del self._calls[next(iter(self._calls))]
        return call

    def _title(self, call: wire.ToolCallUpdate, option: wire.PermissionOption) -> str:
        """Say what a grant covers. A call's own title may be only the model's description of a command."""
        command = wire.text(call.raw_input, "command") if call.kind == "execute" else ""
        return self._quirks.describe_grant(call, option) or command or call.title

    def _digest(self, call: _OpenCall, option: wire.PermissionOption) -> str:
        """Identify what an option allows for good, or return an empty string if it allows nothing so."""
        described = wire.read_tool_call(call.fields)
        is_lasting = option.kind.startswith("allow") and option.kind != "allow_once"
        if not is_lasting or self._quirks.switches_mode(described):
            return ""
        subject = self._quirks.grant_subject(described, option) or _subject(described, call.fields)
        identity = json.dumps([option.id, option.name, described.kind, subject], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:32] if subject else ""


def _subject(call: wire.ToolCallUpdate, fields: dict[str, Any]) -> Any:
    """Return the files of an edit, and the exact arguments of any other call."""
    paths = {
        *fields.get("paths", ()),
        *(wire.text(each, "path") for each in wire.objects(fields, "locations")),
    }
    if call.kind == "edit" and any(paths):
        return sorted(paths)
    arguments = call.raw_input
    if call.kind == "execute" and wire.dig(arguments, "command"):
        arguments = {name: value for name, value in arguments.items() if name not in _EXPLANATIONS}
    if arguments:
        return [call.title, arguments]
    return [call.title, fields.get("notes"), sorted(paths)] if call.title else None

"""Runs one tool call: it takes a model's arguments, and returns text that the model can act on."""

import re
import time
from typing import Any

import anyio.from_thread
from msgspec.structs import replace

from cosd.protocol import limits, shapes
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import LandingView
from cosd.protocol.operation import Operation
from cosd.protocol.ops.catalogue import TOOLS
from cosd.protocol.ops.fleet import DiffSource, FindSharedFolder, Land, ReadDiff
from cosd.protocol.ops.helping import AskOwner, Collect
from cosd.protocol.ops.memory import SearchRoom
from cosd.protocol.ops.messages import Read, SendMessage
from cosd.protocol.views import CardStatus, Reading, Receipt
from cosd.rules.dispatch import Handlers

from . import comments, diffs, hints, results


class Toolbox:
    """Any tool can be called, whether or not the caller was offered it. The daemon refuses what it must."""

    def __init__(self) -> None:
        self.polling = hints.PollingDetector()

    def run(self, client: Client, name: str, arguments: dict[str, Any]) -> str:
        """Run a tool. Each call has its own thread and client, since another may be waiting for the owner."""
        if name not in TOOLS:
            raise CosdError(Code.UNKNOWN_OP, hints.no_such_tool(client, name))
        try:
            return self._run(client, _parse_arguments(name, arguments))
        except CosdError as refusal:
            if hint := hints.after_refusal(client, name, arguments, refusal):
                raise CosdError(refusal.code, f"{refusal.message}\n{hint}") from None
            raise

    def _run(self, client: Client, op: Operation[Any]) -> str:
        if isinstance(op, ReadDiff) and (shared := client.call(FindSharedFolder(op.member))):
            return _with_comments(diffs.read_shared(op, shared), op, client)
        result = client.call(op)
        if type(op) in _FOLLOW_UPS:
            return _FOLLOW_UPS(self, op, client, result)
        return results.describe(op, result)


_FOLLOW_UPS = Handlers[Toolbox, [Client, Any], str]()
"""The tools that have more to do once the daemon has answered. Each handler returns the model's text."""


@_FOLLOW_UPS.on(ReadDiff)
def _read_diff(toolbox: Toolbox, op: ReadDiff, client: Client, source: DiffSource) -> str:
    return _with_comments(diffs.read(op, source), op, client)


def _with_comments(diff: str, op: ReadDiff, client: Client) -> str:
    """The open comments follow the first page of a diff."""
    return diff if op.offset else f"{diff}\n{comments.open_on(client, op.member)}".rstrip("\n")


@_FOLLOW_UPS.on(Land)
def _name_blocking_comments(toolbox: Toolbox, op: Land, client: Client, landing: LandingView) -> str:
    return f"{results.describe(op, landing)} {comments.blocking(client, op.member)}".rstrip()


@_FOLLOW_UPS.on(AskOwner)
def _wait_for_owner(toolbox: Toolbox, op: AskOwner, client: Client, card: CardStatus) -> str:
    return results.describe(op, _await_answer(client, card))


@_FOLLOW_UPS.on(SendMessage)
def _check_delegation(toolbox: Toolbox, op: SendMessage, client: Client, receipt: Receipt) -> str:
    if op.kind == "delegate" and not receipt.hint:
        receipt = replace(receipt, hint=hints.after_delegating(client, op))
    return results.describe(op, receipt)


@_FOLLOW_UPS.on(Read)
def _check_for_polling(toolbox: Toolbox, op: Read, client: Client, reading: Reading) -> str:
    text = results.describe(op, reading)
    if toolbox.polling.repeats(client, op, text):
        return f"{text}\n{hints.POLLING}"
    return text


def _parse_arguments(name: str, arguments: dict[str, Any]) -> Operation[Any]:
    declared = TOOLS[name]
    # A model's word that the owner has confirmed counts for nothing.
    given = {key: value for key, value in arguments.items() if key != "confirmed"}
    if declared is SearchRoom and isinstance(before := given.get("before"), str):
        given["before"] = _message_number(before)
    if declared is AskOwner and "questions" not in given and given.keys() & {"question", "text"}:
        given = {"questions": [given]}
    try:
        return shapes.convert(given, declared)
    except shapes.ShapeError as problem:
        raise CosdError(
            Code.INVALID, f"Nothing was done: {problem}. Correct it, and call {name} again."
        ) from None


def _message_number(typed: str) -> str | None:
    found = re.fullmatch(r"(?:#?m?([0-9]+))?", typed.strip())
    if found is None:
        raise CosdError(Code.INVALID, f"`before` takes a message's id, as m12, not {typed[:40]!r}.")
    return found[1]


def _await_answer(client: Client, card: CardStatus) -> CardStatus:
    """An answer that is not collected here comes as a message, so none is lost with a cancelled call."""
    deadline = time.monotonic() + limits.TOOL_WAIT_SECONDS - 2
    with client.watch("room") as changes:
        while card.open and (left := deadline - time.monotonic()) > 0:
            changed = next(changes.until(min(left, 1)), None)
            anyio.from_thread.check_cancelled()
            if changed:
                card = replace(client.call(Collect(card.code, card.round)), hint=card.hint)
    return card

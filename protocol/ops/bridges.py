"""A member's bridge sends these operations. Its token names the room, the member and the launch."""

from typing import Annotated

from msgspec import Meta

from cosd.protocol.offers import (
    AgentCommand,
    AgentSettings,
    ChangedOption,
    Description,
    Name,
    OfferedValue,
    Setting,
)
from cosd.protocol.operation import Count, Operation, Role, Seconds, doc, operation
from cosd.protocol.previews import CallPreview
from cosd.protocol.values import ContextUse, RoundResult, ToolCall, Usage

from .roster import Environment


@operation("bridge.hello", Role.BRIDGE, actor="member", essential=True)
class Hello(Operation[None], frozen=True):
    """Open a bridge's connection. Every connection begins with this operation.

    The error `stale` means that a later launch has taken over, and that the bridge must exit.
    """

    env: Environment = None


@operation("bridge.attach", Role.BRIDGE, actor="room", essential=True)
class Attach(Operation[None], frozen=True):
    """Say that the agent is ready, once on each connection. An `orders` push follows."""

    steering: Annotated[bool, doc("The agent accepts new text in mid-round.")] = False
    round: Annotated[str, doc("After a reconnection, this is the last round that the bridge began.")] = ""
    seconds: Annotated[Seconds | None, doc("That round has run this long, by the bridge's clock.")] = None
    files: Annotated[
        bool, doc("The bridge reads each letter's `files`. Otherwise the letter's text lists them too.")
    ] = False


@operation("bridge.text", Role.BRIDGE, actor="room", read=True)
class StreamText(Operation[None], frozen=True):
    """Show a round's text to whoever is watching, without storing the text."""

    round: str
    text: str


@operation("bridge.remark", Role.BRIDGE, actor="room")
class Remark(Operation[None], frozen=True):
    """Store text that is not a round's final reply."""

    text: str


@operation("bridge.tool", Role.BRIDGE, actor="room")
class RecordTool(Operation[None], frozen=True):
    """Store a tool call, when it begins and again if it fails."""

    call: ToolCall


@operation("bridge.permission", Role.BRIDGE, actor="room")
class RequestPermission(Operation[None], frozen=True):
    """Ask the owner to allow a tool call. The verdict comes in `orders`, under `key`."""

    round: str
    key: str
    call: ToolCall
    options: Annotated[
        dict[str, str], doc("This maps each answer (yes, always, no) to what the answer does.")
    ]
    preview: Annotated[
        CallPreview | None,
        doc("This makes the call readable. With it, each option's text must say how long the option lasts."),
    ] = None


@operation("bridge.retract", Role.BRIDGE, actor="room", essential=True)
class RetractPermission(Operation[None], frozen=True):
    """Withdraw a permission request for which the agent no longer waits."""

    key: str


@operation("bridge.steered", Role.BRIDGE, actor="room", essential=True)
class Steered(Operation[None], frozen=True):
    """Report whether the agent took a message in mid-round.

    If the agent did not, the round is cancelled and the message runs next.
    """

    round: str
    message: str
    taken: bool


@operation("bridge.spend", Role.BRIDGE, actor="room")
class Spend(Operation[None], frozen=True):
    """Report what a running round has used so far, so that a cap can stop the round."""

    round: str
    usage: Usage


@operation("bridge.spend_late", Role.BRIDGE, actor="room")
class SpendLate(Operation[None], frozen=True):
    """Add what the agent has used since its last round ended, as for a subagent in the background."""

    usage: Usage


@operation("bridge.retrying", Role.BRIDGE, actor="room")
class ReportRetrying(Operation[None], frozen=True):
    """Report that the vendor refused a request of the running round, and that the agent is retrying."""

    round: str
    reason: Annotated[
        str, doc("Give the vendor's error in one line, or an empty string once a request succeeds.")
    ]


@operation("bridge.agent", Role.BRIDGE, actor="room")
class ReportAgent(Operation[None], frozen=True):
    """Report what the agent offers, how it is set, and how full its context window is.

    An omitted field keeps its value. A list may take up to 64 KiB as JSON.
    """

    commands: tuple[AgentCommand, ...] | None = None
    modes: tuple[OfferedValue, ...] | None = None
    models: tuple[OfferedValue, ...] | None = None
    efforts: tuple[OfferedValue, ...] | None = None
    images: Annotated[bool | None, doc("The agent takes images in a prompt.")] = None
    in_force: AgentSettings | None = None
    context: Annotated[
        ContextUse | None, doc("This is shown at once, but stored only from a round's result.")
    ] = None


@operation("bridge.settings", Role.BRIDGE, actor="room", essential=True)
class ConfirmSettings(Operation[None], frozen=True):
    """Report that the `settings` of the orders have been applied.

    Once a bridge has sent this, it is no longer relaunched for a change, and no round starts until it has
    confirmed the latest revision.
    """

    revision: Count
    deferred: Annotated[bool, doc("The revision counts only from the next round.")] = False
    refused: Annotated[
        dict[Setting, Annotated[str, Meta(max_length=10_000)]],
        doc("For each value that the agent refused, say why, as a clause that follows the member's name."),
    ] = {}


@operation("bridge.grant", Role.BRIDGE, actor="room")
class KeepGrant(Operation[None], frozen=True):
    """Have the room keep an answer that lasts for the session. Give either `mode` or `digest`."""

    key: Annotated[str, doc("The owner has allowed the running round's permission request with this key.")]
    revision: Annotated[Count, doc("The settings had this revision at the time.")]
    answer: Description
    title: Description
    mode: Name | None = None
    digest: Name = ""


@operation("bridge.chosen", Role.BRIDGE, actor="room")
class KeepSettings(Operation[None], frozen=True):
    """Report the settings that the owner has changed in this round, with a command of the agent's own."""

    revision: Annotated[Count, doc("The settings had this revision at the time.")]
    chosen: AgentSettings
    options: Annotated[
        tuple[ChangedOption, ...],
        doc("These other options have changed. Any round may report an empty value."),
    ] = ()
    command: Annotated[Description, doc("The owner typed this.")] = ""


@operation("bridge.lost", Role.BRIDGE, actor="room", essential=True)
class LoseAgent(Operation[None], frozen=True):
    """Report that the agent's process has ended between rounds. The next round starts a new process."""


@operation("bridge.finish", Role.BRIDGE, actor="room", essential=True)
class Finish(Operation[None], frozen=True):
    """End a round. Only the first ending counts.

    The bridge must keep the result until this request is answered.
    """

    result: RoundResult


@operation("bridge.leave", Role.BRIDGE, actor="member", essential=True)
class Leave(Operation[None], frozen=True):
    """Report that a `client` member's program is done. The member stays on the roster."""

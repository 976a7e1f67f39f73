"""A member's state describes its bridge, its open deliveries and its round.

Two words recur in the core. An *answer* is a message whose `continues` names an open delivery of its
recipient: a report, the owner's answer to a card, a correction or a notice. The *work* of a message is the
delivery that the message continues, or else the message's own delivery.

Within one member, a delivery has the id of its message.
"""

from typing import NewType

from msgspec import Struct, field

from cosd.protocol.attachments import Attachment
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Tally
from cosd.protocol.offers import AgentOffer, AgentSettings
from cosd.protocol.orders import OwnerWords, Verdict
from cosd.protocol.sessions import Loan, TerminalStatus
from cosd.protocol.values import BranchSummary, ContextUse, Hold, Launch, MemberKind, Usage, Who
from cosd.protocol.views import Presence, Time
from cosd.rules.lifecycle import DeliveryState

from .choices import OwnerChoices

WaitKind = NewType("WaitKind", str)
"""This names a kind of thing for which a delivery can wait. A feature adds a kind with a `WaitHandler`."""

REPORT_WAIT = WaitKind("report")
"""The delivery waits for the reports on a delegation. The wait has the delegation's id."""
CARD_WAIT = WaitKind("card")
"""The delivery waits for the owner to answer a question card. The wait has the code of the card's ask."""
ANSWER_WAIT = WaitKind("answer")
"""The delivery waits for a message that continues it, until a round has finished with that message."""


_BEGUN = (DeliveryState.RUNNING, DeliveryState.WAITING, DeliveryState.UNCERTAIN)


class Delivery(Struct):
    """A delivery is one message for one recipient, from when the message is sent until its one ending."""

    state: DeliveryState
    hop: int
    """The hop is the position in a chain of messages. It restarts at 1 if the owner lets the chain go on."""
    hold: Hold | None = None
    """While the delivery is held, this says why it waits for the owner."""
    urgent: bool = False
    """The delivery is queued ahead of all that are not urgent."""
    continued: bool = False
    """A round began the work and was stopped or lost, so a later round takes the work up again."""
    sends: int = 0
    """The sender had sent this many messages earlier in its round. A resume checks the send limit again."""
    admitted: bool = False
    """The delivery was already queued when a pause held it, so a resume does not check the limits again."""
    has_waited: bool = False
    """The member has started something for this delivery, so a reply may be an interim reply."""
    muted: bool = False
    """The delivery was taken back while its round ran. It ends with that round, and sends no report."""
    since: float = 0
    """This is the wall time at which the first round began, or until then the time of sending."""
    interim: str = ""
    """This is the latest text that the member replied while the delivery still waited for something."""
    interim_id: str | None = None
    """This is the id of the reply in `interim`. It is None until the delivery has waited."""
    round_hop: int = 0
    """This is the hop of the latest round that handled an answer to this delivery, or 0 if none has."""

    @property
    def has_begun(self) -> bool:
        """Return whether the member may already have done some of the work."""
        return self.continued or self.state in _BEGUN

    @property
    def last_hop(self) -> int:
        """Return the hop that the work has reached. A report on the delivery is one hop further."""
        return self.round_hop or self.hop


class Wait(Struct, frozen=True):
    """A wait keeps a delivery open until the thing with this kind and id has ended."""

    kind: WaitKind
    id: str
    delivery: str


def wait_key(kind: WaitKind, id: str) -> str:
    """Return the key of a wait in `Member.waits`."""
    return f"{kind} {id}"


class PendingRetry(Struct):
    """A retry lasts from a vendor's transient error until the round that tries again has ended."""

    work: str
    """This is the id of the delivery that is tried again."""
    reason: str
    number: int
    """The retries of one delivery are numbered from 1."""
    due: float | None
    """The back-off ends at this awake time. It is None once the back-off is over."""


class RunningRound(Struct):
    """A round is one turn of a member's agent. It takes one or more deliveries, and gives one reply."""

    id: str
    messages: list[str]
    """The round started with these deliveries. It is for the last, and the others came along."""
    task: int
    hop: int
    """What the member sends in this round has the next hop. A steer replaces both `task` and `hop`."""
    since: float
    """The round began at this wall time."""
    resumed: bool
    """The round takes up work that an earlier round had begun."""
    news: list[str]
    """The round's prompt carries these lines, which were taken from `Member.news`."""
    began: float
    """The round began at this awake time, which does not count the time that the machine slept.

    It is moved back by the time for which the round ran without a daemon.
    """
    run: str
    """This run of the daemon began the round."""
    usage: Usage | None = None
    """The agent has reported this usage so far."""
    command: bool = False
    """The round is for one of the agent's own commands. See `own_commands`."""
    first_task: int = 0
    """If a steer has replaced `task`, the round began in this task."""

    # Deliveries that arrive during the round. A steer is a message that is put into the running turn.
    offered: list[str] = []
    """The bridge has yet to take these steers. Until it does, they also stay in the member's queue."""
    steered: list[str] = []
    """The bridge has taken these steers."""
    joined: list[str] = []
    """The agent fetched these answers with a tool, so they need no round of their own."""

    sends: int = 0
    """The member has sent this many messages, which count against the room's `sends_per_round`."""
    verdicts: dict[str, Verdict] = {}
    """These are the owner's answers to the agent's permission requests, by the key of the request."""
    words: list[OwnerWords] = []
    """The round's prompt repeats these words of the owner's. See `owner_words`."""
    retrying: str = ""
    """While the agent program repeats a request by itself, this is the vendor's error."""

    # Cancelling.
    cancelled: bool = False
    """The bridge was told to cancel. The round lasts until the bridge reports a result, or ends."""
    cancel_due: float | None = None
    """If the round has not ended by this awake time, the bridge is stopped."""
    cancel_reason: str = ""
    requeue: bool = False
    """The cancel puts the round's deliveries back in the queue, except for those that are muted."""
    makes_way: bool = False
    """The cancel only makes way for an urgent message, so what the member has delegated goes on."""

    @property
    def deliveries(self) -> list[str]:
        """Return all of the round's deliveries. The reply is mainly for the last of them."""
        return self.joined + self.messages + self.steered

    def seconds(self, now: Time) -> float:
        """Return how long the round has run, in awake time."""
        return round(max(now.awake - self.began, 0), 3)

    def is_for(self, message: str) -> bool:
        """Return whether the round was started or steered for a message, which did not just come along."""
        return message in self.messages[-1:] or message in self.steered

    def forget(self, message: str) -> None:
        """Take a delivery that has ended out of the round."""
        for messages in (self.joined, self.messages, self.steered):
            if message in messages:
                messages.remove(message)


class GivenFile(Struct, frozen=True):
    task: int
    file: Attachment


class Member(Struct):
    """A member is an agent, a program or one of the owner's terminals that takes part in a room."""

    # Who the member is.
    id: str
    name: str
    launch: Launch
    """The launch says what runs the member, and where. An attached terminal has `launch.session`."""
    role: str
    instructions: str
    guest: bool
    """A guest was invited for one piece of work, and leaves as soon as it has nothing more to do."""
    active_at: float
    """The member last did something visible at this wall time."""
    invited_by: str | None = None
    """This is the id of the member that invited this member, or None if no member did."""
    joined_at: float = 0
    leaving: bool = False
    """The member is being removed, and stays on the roster only until its processes are gone."""

    # The bridge, which is the process between the room and the member's program.
    presence: Presence = Presence.DOWN
    epoch: int = 0
    """The epoch numbers the member's launches, so that a bridge of an earlier launch can be refused."""
    run: str = ""
    """The bridge last attached to this run of the daemon. Compare it with `Context.run`."""
    steering: bool = False
    """The agent can take a message in the middle of a round."""
    ever_up: bool = False
    """A bridge of this member has attached at least once."""
    wanted: bool = True
    """The member is to be launched even if it has no work."""
    outdated: bool = False
    """The bridge runs with settings that have since changed, so it is relaunched before the next round."""
    trouble: str = ""
    """If the last launch showed that the member cannot run, this says why."""
    unreachable: bool = False
    """The member runs on another machine, which does not answer at present."""
    idle_since: float = 0
    """At this awake time the last round ended, or a new bridge attached."""
    parked: bool = False
    """The bridge was told to end the idle agent's process. The next round starts the agent again."""
    halting: str = ""
    """While the member is being stopped through the Chief's guard, this is the id of the guard's action."""

    # What the agent has reported. It is kept while the member is parked or down.
    offer: AgentOffer | None = None
    in_force: AgentSettings | None = None
    context: ContextUse | None = None
    """The conversation took this much of the context window when the last round ended."""
    choices: OwnerChoices = field(default_factory=OwnerChoices)

    # The owner's terminal.
    terminal: TerminalStatus = TerminalStatus()
    """For an attached member, this is what its terminal last reported."""
    loan: Loan | None = None
    """The owner has opened the member's conversation in the agent's own UI, so no round starts."""

    # Open deliveries. Each list holds ids from `deliveries`, and no id is in two of the lists.
    deliveries: dict[str, Delivery] = {}
    queue: list[str] = []
    """These deliveries wait for a round, in the order in which they are to run."""
    batched: list[str] = []
    """These queued deliveries, mostly reports, share a round with others. See `scheduling`."""
    suspended: list[str] = []
    """These deliveries go back to the front of the queue as soon as the room is not paused."""
    waiting: list[str] = []
    """These deliveries have had a round, and stay open because of something in `waits`."""

    # What the member waits for.
    waits: dict[str, Wait] = {}
    """The key comes from `wait_key`. Only `add_wait` and `drop_wait` change this."""
    wait_keys: dict[str, dict[str, None]] = {}
    """This holds each delivery's keys of `waits`, so that ending many deliveries takes linear time."""
    expected_reports: dict[str, int] = {}
    """For the id of each other member, this counts the open delegations that this member has sent it."""
    batch_due: float | None = None
    """Batched reports may wait for further reports until this awake time. With None, they do not wait."""
    judged_report: str = ""
    """The advisor was last asked whether the report with this id should wait."""

    # Rounds.
    round: RunningRound | None = None
    interrupted: RunningRound | None = None
    """The bridge died during this round. No other round starts until that is settled."""
    last_round: RunningRound | None = None
    retry: PendingRetry | None = None
    news: list[str] = []
    """These lines go into the prompt of the next round. They do not start a round."""
    rounds: int = 0
    """The member has started this many rounds."""
    used: Tally = Tally()
    """This is the usage of all the member's rounds that have ended or were interrupted."""
    last_reply: str = ""
    """This is a summary of the latest reply that had any text."""
    last_failure: str = ""
    """If the last round failed and only the owner can act on that, this is the error."""
    changes: BranchSummary | None = None
    """The last round left the member's worktree with these changes."""

    # Attached files. See `given_files`.
    files: list[GivenFile] = []
    """The member was given these files in deliveries that have ended, oldest first."""
    takes_files: bool = False
    """The bridge reads a letter's files. A released bridge and a client read only the letter's text."""

    @property
    def is_launched(self) -> bool:
        """Return whether cosd starts the member's program. It starts neither a client nor a terminal."""
        return self.launch.kind in (MemberKind.ACP, MemberKind.COMMAND)

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)

    def add_wait(self, wait: Wait) -> None:
        key = wait_key(wait.kind, wait.id)
        if key in self.waits and self.waits[key].delivery != wait.delivery:
            self.drop_wait(key)
        self.waits[key] = wait
        self.wait_keys.setdefault(wait.delivery, {})[key] = None

    def drop_wait(self, key: str) -> None:
        """Drop a wait, if it exists."""
        if wait := self.waits.pop(key, None):
            del self.wait_keys[wait.delivery][key]
            if not self.wait_keys[wait.delivery]:
                del self.wait_keys[wait.delivery]

    def count_send(self) -> None:
        """Count a message against the send limit. A message sent after a round counts for that round."""
        if round_ := self.round or self.last_round:
            round_.sends += 1


def needs_this_disk(member: Member, what: str) -> CosdError:
    """Return the error that refuses `what` for a member that runs on another machine."""
    assert member.launch.on
    return CosdError(
        Code.CONFLICT,
        f"{what} needs the daemon's own disk, and {member.name} runs on {member.launch.on.address}. "
        "Use a member on this machine, or that machine's own daemon with `cos --host`.",
    )

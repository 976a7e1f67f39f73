"""Two rooms and the broker under random commands, time and crashes. What must hold, always holds."""

import contextlib
import os
import random
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.events.base import AskClosed, AskRaised
from cosd.protocol.fleet import ActivitySample, Finding, LandingState
from cosd.protocol.ops import bridges, control, fleet, helping, internal, plans, sessions
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import Remove, Restore
from cosd.protocol.plans import Budget, CheckResult, PlanState, StepSpec
from cosd.protocol.values import (
    OWNER,
    Advice,
    AskKind,
    Cause,
    Fault,
    Limit,
    MessageKind,
    Question,
    RoundResult,
    Usage,
)
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.room.core.deliveries import report_batching
from cosd.rules.room.core.model import waits
from cosd.rules.room.features import usage_limits
from cosd.rules.room.features.background_tasks import running_tasks
from cosd.rules.room.features.budgets import caps as budgets
from cosd.rules.room.features.claims import deadlocks
from cosd.rules.room.features.claims.state import ClaimTable
from cosd.rules.room.features.help.events import HelpSent
from cosd.rules.room.features.help.state import HelpState
from cosd.rules.room.features.landing.state import LandingQueue
from cosd.rules.room.features.moving import DeliveryMoved
from cosd.rules.room.features.plan.events import ReviewRequested
from cosd.rules.room.features.plan.state import RoomPlans
from support.simulation import Seat, Simulation

NAMES = ("ada", "bill", "cleo")
SETTINGS = {
    "member_messages": ("free", "confirm"),
    "hop_limit": (2, 4, 30),
    "sends_per_round": (1, 20),
    "report_timing": ("batch", "each", "judge"),
    "interrupted": ("ask", "continue"),
    "landing": ("ask", "free"),
}
MOVES = []


def move(weight):
    def add(function):
        MOVES.extend([function] * weight)
        return function

    return add


def seat(room, dice, *, working=False):
    members = [m for m in room.state.members.values() if m.round or not working]
    return Seat(room, dice.choice(members).id)


def some_steps(room, dice):
    first = len(RoomPlans.of(room.state).open.steps) if RoomPlans.of(room.state).open else 0
    return tuple(
        StepSpec(
            f"s{n}",
            assignee=dice.choice(NAMES),
            instruction="do it",
            reviewer=dice.choice([None, None, *NAMES]),
            depends_on=(f"s{dice.randrange(n)}",) if n and dice.random() < 0.5 else (),
            check=dice.choice([None, None, "make test"]),
        )
        for n in range(first, first + dice.randint(1, 3))
    )


@move(5)
def the_owner_speaks(room, dice):
    room.say(f"@{dice.choice([*NAMES, 'all'])} work", now=dice.random() < 0.2)


@move(6)
def a_member_sends(room, dice):
    sender = seat(room, dice, working=dice.random() < 0.9)
    sender.sends(dice.choice(NAMES), "do this", kind=dice.choice(["delegate", "delegate", "notify"]))


@move(2)
def a_delegation_is_corrected_or_stopped(room, dice):
    message = dice.choice([m for m in room.state.messages.values() if m.kind is MessageKind.DELEGATE])
    if message.sender.id in room.state.members and dice.random() < 0.6:
        Seat(room, message.sender.id).sends(message.to[0].id, "rather this", corrects=message.id)
    elif message.sender.id in room.state.members:
        Seat(room, message.sender.id).does(control.Withdraw(message.id, stop=True))


@move(14)
def a_round_ends(room, dice):
    member = seat(room, dice, working=True)
    usual = "cancelled" if member.state.round.cancelled else "done"
    text = dice.choice(["said"] * 8 + ["", f"@{dice.choice(NAMES)} do it"])
    member.finishes(text, dice.choice([usual] * 4 + ["done", "failed"]), usage=Usage(10, 10))


@move(2)
def a_vendor_fails(room, dice):
    fault = Fault(dice.choice(["transient", "transient", "login", "account"]))
    seat(room, dice, working=True).finishes(outcome="failed", error="refused", fault=fault)


@move(2)
def a_background_task_begins_or_ends(room, dice):
    member = seat(room, dice)
    if running := running_tasks(room.state, member.state):
        result = RoundResult(dice.choice(list(running)), dice.choice(["done", "failed"]), "so")
        room.do(sessions.TellBackgroundResult(member.id, result))
    elif member.state.round:
        member.finishes("it runs", background=("make",))


@move(7)
def the_owner_answers(room, dice):
    ask = dice.choice(room.asks)
    room.answer(dice.choice([*ask.options, ask.options[0]]) if ask.options else "in my words", ask)


@move(2)
def an_agent_asks(room, dice):
    member = seat(room, dice, working=True)
    if dice.random() < 0.5:
        member.wants("rm -r build", key=str(room.state.version))
    else:
        member.does(helping.AskOwner((Question("Which?"),)))


@move(2)
def an_agent_takes_news_in_mid_round(room, dice):
    member = seat(room, dice, working=True)
    round_ = member.state.round
    for message in list(round_.offered):
        member.bridge_says(bridges.Steered(round_.id, message, dice.random() < 0.7))
    for code in list(room.state.closed_asks)[-3:]:
        member.does(helping.Collect(code, round_.id))


@move(2)
def a_bridge_dies(room, dice):
    member = seat(room, dice, working=dice.random() < 0.8)
    member.ends(dice.choice([Cause.CRASHED, Cause.CRASHED, Cause.VANISHED, Cause.FAILED]), "it is gone")


@move(3)
def the_owner_pauses_or_resumes(room, dice):
    room.do(dice.choice([control.Pause(), control.Pause(now=True), *[control.Resume()] * 3]))


@move(2)
def the_owner_changes_a_setting(room, dice):
    key = dice.choice(list(SETTINGS))
    room.set(**{key: dice.choice(SETTINGS[key])})


@move(3)
def the_owner_takes_work_back(room, dice):
    message = dice.choice(list(room.state.messages.values()))
    ops = [
        Cancel(dice.choice(NAMES)),
        control.Withdraw(message.id, dice.random() < 0.5),
        internal.Revise(message, "rather this"),
    ]
    room.do(dice.choice([*ops, control.Release()]))


@move(1)
def the_owner_stops_a_task(room, dice):
    task = dice.choice(list(room.state.tasks))
    room.do(control.StopTask(task))
    assert [ask for ask in room.asks if ask.task == task] == []
    assert [
        thread
        for thread in HelpState.of(room.state).threads.values()
        if thread.task == task and thread.is_open
    ] == []
    for message in (m for m in room.state.messages.values() if m.task == task):
        assert all(member.round.cancelled for member in room.state.recipients(message))


@move(2)
def the_roster_changes(room, dice):
    name = dice.choice(NAMES)
    if name not in room.state.ids:
        room.do(Restore(name)) if dice.random() < 0.6 else room.invite(
            name, task=dice.choice([None, "begin"])
        )
    elif dice.random() < 0.05:
        room.do(control.CloseRoom())
    else:
        room.do(dice.choice([Remove(name), control.ChangeCoordinator(name, room.state.revision)]))


@move(3)
def help_is_sought(room, dice):
    member, other = seat(room, dice, working=True), "lib" if room.state.name == "app" else "app"
    if HelpState.of(room.state).threads and dice.random() < 0.4:
        member.seeks_help("and this?", help=dice.choice(list(HelpState.of(room.state).threads)))
    else:
        member.seeks_help("how?", other, mentioned=dice.random() < 0.7, member=dice.choice([None, *NAMES]))


@move(2)
def help_is_given(room, dice):
    message = room.state.messages[dice.choice(list(HelpState.of(room.state).helping.values())).message]
    Seat(room, message.to[0].id).does(dice.choice([helping.ReplyToHelp("so"), helping.AskBack("which?")]))


@move(7)
def the_plan_is_run(room, dice):
    plan, revision = RoomPlans.of(room.state).open, RoomPlans.of(room.state).revision
    by = (
        room.do
        if dice.random() < 0.4 or not room.state.coordinator
        else Seat(room, room.state.coordinator).does
    )
    if plan is None:
        budget = Budget(attempts_per_step=dice.randint(1, 3), active_minutes=dice.choice([5, 480]))
        by(plans.CreatePlan("ship", some_steps(room, dice), budget=budget))
        return
    step = dice.choice([s for s in plan.leaves if s.state in ("submitted", "failed")] or list(plan.leaves)).id
    ops = [
        *[plans.Review(step, "accept", revision=revision)] * 5,
        *[plans.Review(step, "rework", "again", revision)] * 2,
        plans.Retry(step, dice.choice([None, *NAMES]), revision=revision),
        plans.ExtendPlan(revision, some_steps(room, dice)),
        plans.Control(dice.choice(["pause", "resume", "resume", "complete", "cancel"]), revision=revision),
        plans.ChangeBudget(Budget(attempts=dice.randint(1, 9)), revision),
    ]
    request = plan.steps[step].attempt.review if plan.steps[step].attempts else None
    if request and dice.random() < 0.5:
        Seat(room, request.reviewer.id).does(plans.Review(step, dice.choice(["accept", "rework"]), "because"))
    else:
        by(dice.choice(ops))


@move(2)
def a_step_is_handed_in_or_reconciled(room, dice):
    if RoomPlans.of(room.state).open and dice.random() < 0.4:
        step = dice.choice(list(RoomPlans.of(room.state).open.steps))
        room.do(plans.Reconcile(step, dice.choice(["continue", "done", "failed", "cancel"])))
    else:
        seat(room, dice, working=True).does(plans.Submit("here"))


@move(3)
def an_effect_ends(room, dice):
    if room.enqueued(internal.RunCheck):
        results = [CheckResult(True, ""), CheckResult(False, "1 failed"), CosdError(Code.UNCERTAIN, "lost")]
        room.settle(internal.RunCheck, dice.choice(results))
    elif room.enqueued(internal.Advise):
        room.settle(internal.Advise, Advice(dice.choice(["deliver", "wait", None])))


@move(4)
def a_branch_is_landed(room, dice):
    if room.enqueued(internal.InspectWorktree):
        state = dice.choice(["queued", "queued", "queued", "empty", "returned"])
        room.settle(internal.InspectWorktree, Finding(LandingState(state), commit="abc"))
    elif room.enqueued(internal.RunLanding):
        state = dice.choice(["landed", "landed", "returned", "blocked"])
        room.settle(internal.RunLanding, Finding(LandingState(state)))
    elif dice.random() < 0.5:
        seat(room, dice, working=True).does(fleet.Land())
    else:
        room.do(dice.choice([fleet.Land, fleet.Land, fleet.CancelLanding])(dice.choice(NAMES)))


@move(3)
def something_is_claimed(room, dice):
    claim = fleet.TakeClaim("why", (dice.choice(["a", "b", "**"]),), minutes=5, wait=True)
    seat(room, dice).does(dice.choice([claim, claim, fleet.ReleaseClaim()]))


@move(2)
def a_cap_is_set(room, dice):
    task = dice.choice([None, *room.state.tasks])
    caps = [fleet.SetCap(task, tokens=30, more=True), fleet.SetCap(task, minutes=5, more=True)]
    room.do(dice.choice([*caps, fleet.SetCap(clear=True)]))


@move(2)
def a_limit_is_hit_or_work_is_moved(room, dice):
    if dice.random() < 0.5:
        room.do(fleet.MoveWork(dice.choice(NAMES), dice.choice(NAMES)))
    else:
        limit = Limit("429", dice.choice([None, room.now.wall + 300]))
        seat(room, dice, working=True).finishes(outcome="failed", limit=limit)


@move(2)
def a_pulse_is_taken(room, dice):
    dice.choice(room.enqueued(internal.SampleActivity))
    room.settle(internal.SampleActivity, dice.choice([None, *[ActivitySample(room.now.awake, 0, (), 0)] * 5]))


@move(3)
def time_passes(room, dice):
    room.advance(dice.choice([5, 30, 200, 700, 2000]), asleep=dice.random() < 0.2)


@move(1)
def the_daemon_restarts(room, dice):
    room.restart()


class Auditor:
    """Reads one room's journal as it grows."""

    def __init__(self, room):
        self.room, self.read = room, 0
        self.open, self.running, self.reports = set(), set(), Counter()
        self.sent = {}
        self.paused, self.asked, self.allowed = False, {}, set()
        self.rounds, self.started_for, self.messages, self.moved = {}, {}, {}, set()

    def catch_up(self):
        for _, _, event in self.room.journal[self.read :]:
            self.check(event)
        self.read, state = len(self.room.journal), self.room.state
        assert self.open == {
            (each, member.id) for member in state.members.values() for each in member.deliveries
        }

    def check_no_early_ending(self, event):
        """From the journal alone: work is not `done` while a delegation that it made is open."""
        match event:
            case events.RoundStarted():
                self.rounds[event.member] = event.messages[-1]
            case events.SteerTaken():
                self.rounds[event.member] = event.message
            case events.RoundEnded() | events.RoundInterrupted():
                del self.rounds[event.member.id]
            case DeliveryMoved():
                self.moved.add(event.message)
            case events.MessageSent(message=message):
                self.messages[message.id] = message
                running = self.messages.get(self.rounds.get(message.sender.id))
                if running and message.kind is MessageKind.DELEGATE:
                    self.started_for[message.id] = (running.continues or running.id, message.sender.id)
            case events.DeliveryEnded(outcome="done", reply=reply) if (
                reply and event.message not in self.moved
            ):
                still_open = {self.started_for.get(message) for message, _ in self.open}
                assert (event.message, event.member.id) not in still_open, "done before its delegation"

    def check(self, event):
        self.check_no_early_ending(event)
        match event:
            case events.MessageSent(message=message):
                self.sent[message.id] = message
                self.open |= {(message.id, who.id) for who in message.to}
                assert event.hold or not self.paused or message.sender == OWNER, "admitted while paused"
                if message.kind is MessageKind.REPORT and message.hop > 1:  # at hop 1, the owner retried it
                    self.reports[message.in_reply_to, message.sender.id] += 1
                    assert max(self.reports.values()) == 1, "reported twice"
            case ReviewRequested():  # a reviewer may be reminded, and then be replaced
                request = self.sent[event.message]
                self.reports[request.in_reply_to, request.sender.id] = 0
            case events.DeliveryEnded():
                self.open.remove((event.message, event.member.id))
            case DeliveryMoved():
                self.open.remove((event.message, event.source.id))
                self.open.add((event.message, event.member.id))
            case events.RoundStarted():
                assert event.member not in self.running, "two rounds at once"
                self.running.add(event.member)
            case events.RoundEnded() | events.RoundInterrupted():
                self.running.remove(event.member.id)
            case events.SettingsChanged():
                self.paused = event.changes.get("paused", self.paused)
            case AskRaised(ask=ask):
                self.asked[ask.code] = ask.subject
            case AskClosed(answer="yes"):
                self.allowed.add(self.asked[event.code])
            case events.DeliveryReleased(message=subject) | HelpSent(thread=subject):
                assert not self.paused or subject in self.allowed, "let in while paused, without a yes"


def assert_something_is_behind_every_wait(room):
    state, paused = room.state, room.status.paused
    asked = {(ask.kind, ask.subject) for ask in room.asks}
    chains = [ask.task for ask in room.asks if ask.subject in state.past_limit]
    assert len(chains) == len(set(chains))
    for member in state.members.values():
        stuck = member.interrupted and (AskKind.INTERRUPTED, member.interrupted.id) in asked
        waits_for_gate = (
            report_batching.held(state, member) and room.rules.deadlines(state).awake <= member.batch_due
        )
        ready = budgets.affordable(state, (member.batched, member.queue), room.context())
        affordable = [each for line in ready for each in line]
        being_landed = any(each.holds_author for each in LandingQueue.of(state).open.values())
        for message, delivery in member.deliveries.items():
            capped = message not in affordable and any(kind is AskKind.BUDGET for kind, _ in asked)
            backs_off = member.retry and member.retry.due
            kept_back = capped or usage_limits.is_limited(state, member) or being_landed or backs_off
            backing = {
                DeliveryState.RUNNING: member.round and member.presence != "down",
                DeliveryState.QUEUED: member.round
                or stuck
                or kept_back
                or (waits_for_gate and not set(member.queue) & set(affordable)),
                DeliveryState.HELD: (AskKind.HELD_MESSAGE, message) in asked
                or state.past_limit.get(message) in chains,
                DeliveryState.WAITING: waits.describe(state, member, message) or waits.of(member, message),
                DeliveryState.UNCERTAIN: stuck,
                DeliveryState.SUSPENDED: paused,
            }
            assert backing[delivery.state], f"nothing is behind {message}, which is {delivery.state}"
        for wait in member.waits.values():
            things = {
                "report": state.messages,
                "answer": member.deliveries,
                "card": state.asks,
                "claim": [
                    each for each, claim in ClaimTable.of(state).open.items() if claim.expires_at is None
                ],
                "help": [each for each, thread in HelpState.of(state).threads.items() if thread.waiting],
                "background": running_tasks(state, member),
                "landing": LandingQueue.of(state).open,
            }
            assert wait.delivery in member.deliveries and wait.id in things[wait.kind], wait
    assert not state.abandoned and deadlocks.find(state) is None
    needs_you = [member for member in room.status.members if member.state == "you"]
    assert room.asks or not needs_you, "the status and the inbox disagree"
    assert set(state.failures) == {ask.code for ask in room.asks if ask.topic}
    for thread in (thread for thread in HelpState.of(state).threads.values() if thread.is_open):
        carried = room.streams.broker.state.threads.get(thread.id)
        assert any(subject == thread.id for _, subject in asked) or (carried and carried.due), thread
    for ask in room.asks:
        assert ask.expires_at is None or room.rules.deadlines(state).wall <= ask.expires_at
    plan = RoomPlans.of(state).open
    if plan and plan.paused_by != OWNER and not paused:
        working = any(member.deliveries for member in state.members.values()) or room.enqueued(
            internal.RunCheck
        )
        assert working or LandingQueue.of(state).open or room.asks or not waits.coordinator_is_quiet(state), (
            plan
        )
        assert plan.state is not PlanState.RUNNING or plan.all_accepted or plan.time_due
    held = Counter(m.task for m in state.messages.values() for _ in state.recipients(m))
    held += Counter(ask.task for ask in room.asks if ask.kind is AskKind.QUESTION)
    held += Counter(thread.task for thread in HelpState.of(state).threads.values() if thread.waiting)
    held += Counter(each.task for each in LandingQueue.of(state).open.values())
    held += Counter(each.task for each in ClaimTable.of(state).open.values() if each.expires_at is None)
    for each in ClaimTable.of(state).open.values():
        assert each.expires_at or any(ClaimTable.of(state).open[rival].expires_at for rival in each.waits_for)
        compared_anew = ClaimTable.of(state).overlapping(replace(each.claim, id="new"))
        assert not (each.expires_at and ClaimTable.of(state).held(compared_anew))
    assert len(room.enqueued(internal.RunLanding)) <= 1
    held += Counter([plan.task] if plan else [])
    assert held == {number: task.open for number, task in state.tasks.items()}


class Rooms(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32))
    def two_rooms(self, seed):
        """Each history leaves out some kinds of move, so that the others get far."""
        dice = random.Random(seed)
        left_out = {each for each in dict.fromkeys(MOVES) if MOVES.count(each) < 5 and dice.random() < 0.5}
        self.moves = [each for each in MOVES if each not in left_out]
        app = Simulation("app")
        self.rooms = [app, app.neighbour("lib")]
        self.auditors = [Auditor(room) for room in self.rooms]
        self.snapshots = {}
        for room in self.rooms:
            room.steering, room.advisor = dice.random() < 0.5, True
            room.set(**{key: dice.choice(values) for key, values in SETTINGS.items() if dice.random() < 0.6})
            for name in NAMES:
                room.invite(name, worktree=dice.random() < 0.4)

    @rule(seed=st.integers(0, 2**32), overlapping=st.booleans())
    def things_happen(self, seed, overlapping):
        """When they overlap, outbox messages between the streams are still on their way meanwhile."""
        dice, streams = random.Random(f"{seed} {len(self.rooms[0].journal)}"), self.rooms[0].streams
        streams.carrying = not overlapping
        for _ in range(dice.randint(1, 8)):
            room = dice.choice([self.rooms[0], *self.rooms])
            with contextlib.suppress(CosdError, NothingToChooseError):
                dice.choice(self.moves)(room, Dice(dice))
            dice.choice(list(streams.all.values())).deliver_one()
        streams.carrying = True
        streams.carry()

    @rule()
    def a_snapshot_is_taken(self):
        streams = self.rooms[0].streams.all
        self.snapshots = {address: each.snapshot() for address, each in streams.items()}

    @invariant()
    def the_promises_hold(self):
        for auditor in self.auditors:
            auditor.catch_up()
            assert_something_is_behind_every_wait(auditor.room)

    def teardown(self):
        if not hasattr(self, "rooms"):
            return
        for room in self.rooms:
            room.do(control.CloseRoom())
            while room.enqueued(internal.RunLanding):
                room.settle(internal.RunLanding, Finding(LandingState.CANCELLED))
        for auditor in self.auditors:
            auditor.catch_up()
            assert (auditor.open, auditor.room.asks, auditor.room.state.tasks) == (set(), (), {})
        for address, stream in self.rooms[0].streams.all.items():
            stream.check_replay()
            stream.check_replay(self.snapshots.get(address))


class NothingToChooseError(Exception):
    pass


class Dice:
    """A move that has nothing to choose from is skipped. An IndexError in the rules is not."""

    def __init__(self, dice):
        self.random, self.randint, self.randrange, self._choice = (
            dice.random,
            dice.randint,
            dice.randrange,
            dice.choice,
        )

    def choice(self, options):
        if not options:
            raise NothingToChooseError
        return self._choice(options)


TestRooms = Rooms.TestCase
TestRooms.settings = settings(
    max_examples=int(os.environ.get("COSD_HISTORIES", "80")), stateful_step_count=60
)

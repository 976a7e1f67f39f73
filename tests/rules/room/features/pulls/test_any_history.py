"""Whatever the forge, the members and the owner do, no pull request is stuck or goes on without consent."""

import contextlib
import random

import pytest

from cosd.protocol.errors import CosdError
from cosd.protocol.fleet import Finding, LandingState
from cosd.protocol.forges import ForgeTrouble, PullSnapshot
from cosd.protocol.ops.branches.pulls import (
    AskToMerge,
    CancelPull,
    OpenPull,
    ProposePull,
    RefreshPulls,
    RunForgeJob,
)
from cosd.protocol.ops.branches.reviews import Comment
from cosd.protocol.ops.branches.worktrees import ChangeBase
from cosd.protocol.ops.control import StopTask
from cosd.protocol.ops.fleet import CancelLanding, Land
from cosd.protocol.ops.internal import CheckCommit, InspectWorktree, RunLanding
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import Remove, Restore
from cosd.protocol.pulls import ForgeResult, MergeJob, PollJob, PostJob, PrepareJob, PushJob, PushPlan
from cosd.rules.room.features.pulls import owner_asks
from cosd.rules.room.features.pulls.state import RoomPulls, is_busy
from support.pull_rules import ADDRESS, WORK, check, comment

STEPS = 400


class History:
    def __init__(self, room, forge, seed):
        self.room, self.forge, self.random = room, forge, random.Random(seed)
        self.allowed = set()
        self.pushes_were_free = False

    def pick(self, *choices):
        return self.random.choice(choices)

    def new(self):
        return f"{self.random.getrandbits(48):012x}"

    def owner_acts(self):
        room, name, pull = (
            self.room,
            self.pick("dora", "emil"),
            self.pick("", *RoomPulls.of(self.room.state).open),
        )
        self.pick(
            lambda: self.forge.issue(self.random.randint(1, 4), f"@{name}"),
            lambda: room.say(f"@{name} more", task=self.pick(None, room.state.last_task or None)),
            lambda: room.set(
                pushes=self.pick("ask", "free"), land_by=self.pick("fast-forward", "pull-request")
            ),
            lambda: room.set(
                paused=self.pick(True, False, False, False), check_command=self.pick("", "make")
            ),
            lambda: room.set(feedback_rounds=self.pick(0, 1, 5)),
            lambda: room.do(
                self.pick(OpenPull(name), OpenPull(pull), Land(name), AskToMerge(pull), RefreshPulls())
            ),
            lambda: room.do(
                self.pick(OpenPull(name), Restore(name), ChangeBase(name, self.pick("main", "next")))
            ),
            lambda: room.do(
                self.pick(
                    *(CancelPull(pull), CancelLanding(name), Cancel(name), Remove(name), Restore(name)),
                    StopTask(room.state.last_task or 1),
                )
            ),
        )()
        self.pushes_were_free |= room.state.overrides.get("pushes") == "free"

    def owner_answers(self):
        if self.room.asks:
            ask, answer = self.pick(*self.room.asks), self.pick("yes", "yes", "yes", "no", "no not so")
            self.room.answer(answer, ask)
            if answer == "yes" and ask.topic in ("push", "merge"):
                self.allowed.add((ask.topic, ask.text.partition("?")[0]))

    def member_acts(self):
        seat = self.room.member(self.pick("dora", "emil"))
        if seat.state.round:
            self.pick(
                *[lambda: seat.finishes("Done.", changes=WORK)] * 4,
                lambda: seat.fails("It broke."),
                seat.crashes,
                lambda: seat.does(
                    self.pick(ProposePull(), Land(), Comment("So.", id=f"P1.{self.pick(1, 2)}"))
                ),
            )()

    def effect_ends(self):
        effects = self.room.enqueued((RunForgeJob, CheckCommit, InspectWorktree, RunLanding))
        if not effects:
            return
        message, op = self.pick(*effects)
        if isinstance(op, RunForgeJob):
            result = self.result_of(op.job)
        else:
            passed = LandingState.LANDED if isinstance(op, RunLanding) else LandingState.QUEUED
            result = Finding(self.pick(passed, passed, passed, LandingState.RETURNED), "So.", self.new())
        self.room._settle(message, op, self.pick(*[result] * 30, CosdError("failed", "It broke.")))
        self.room.streams.carry()

    def result_of(self, job):
        if isinstance(job, PushJob) and not self.pushes_were_free:
            assert any(topic == "push" and job.plan.commit in text for topic, text in self.allowed)
        if isinstance(job, MergeJob):
            assert any(topic == "merge" and job.head in text for topic, text in self.allowed)
        if self.random.random() < 0.1:
            return ForgeResult(ForgeTrouble(self.pick("down", "limited", "token", "refused"), "It broke."))
        if isinstance(job, PrepareJob):
            found = self.pick(*[{"plan": PushPlan(self.new(), "branch")}] * 4, {"returned": "Commit."}, {})
            return ForgeResult(remote="origin", **found)
        if isinstance(job, PushJob):
            return ForgeResult(address=self.pick(*[ADDRESS] * 5, None))
        if isinstance(job, PostJob):
            return ForgeResult(posted={post.key: self.new() for post in job.posts})
        if isinstance(job, PollJob):
            snapshot = PullSnapshot(
                self.pick(*["open"] * 40, "merged", "closed"),
                self.pick(*[job.head] * 15, self.new()),
                "main",
                has_conflict=self.pick(*[False] * 10, True, None),
                checks=(check(self.pick("passed", "passed", "pending", "failed"), self.pick("1", "2")),),
                comments=self.pick((), (), (), (comment(self.new()),)),
            )
            return ForgeResult(snapshot=snapshot)
        return ForgeResult()

    def time_passes(self):
        self.room.advance(self.pick(10, 200))

    def check_nothing_is_stuck(self):
        state = self.room.state
        deadline = self.room.rules.deadlines(state).wall
        assert deadline is None or deadline > self.room.now.wall
        for pull in RoomPulls.of(state).open.values():
            author = state.members.get(pull.author.id)
            is_told = any(message.about == pull.id for message in state.messages.values())
            assert is_told or pull.stage != "mending"
            assert (
                is_busy(state, pull)
                or pull.retry_at
                or owner_asks.ask_of(state, pull)
                or is_told
                or state.overrides.get("paused")
                or (pull.stage == "waiting" and author and (author.round or author.interrupted))
                or (pull.stage == "open" and deadline and not pull.is_refused)
            ), pull


@pytest.mark.parametrize("seed", range(30))
def test_no_pull_request_is_stuck_and_none_is_pushed_or_merged_without_consent(room, forge, seed):
    history = History(room, forge, seed)
    moves = [history.owner_acts, history.time_passes, *[history.owner_answers, history.member_acts] * 2]
    for step in range(STEPS):
        with contextlib.suppress(CosdError):
            history.pick(*moves, *[history.effect_ends] * 6)()
        if step % 150 == 149:
            room.restart()
        history.check_nothing_is_stuck()

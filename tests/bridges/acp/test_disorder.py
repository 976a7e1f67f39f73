"""Rounds with a program that sends things late, twice, out of order and malformed."""

import contextlib
import os

from cosd.protocol.errors import CosdError
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.values import AskKind
from support.disorder import Script
from support.world import FAKE_ACP, WAIT_SECONDS, eventually

SEEDS = range(*map(int, os.environ.get("COSD_DISORDER", "0:30").split(":")))


def approvals(room):
    return [ask for ask in room.asks if ask.kind is AskKind.APPROVAL]


def is_idle(member):
    return member.state != "active" and not member.queued


def run_round(world, seed):
    task = world.client.say(f"misbehave {seed}").task
    while True:
        room = world.client.until(
            GetStatus(), lambda room: approvals(room) or is_idle(room.members[0]), WAIT_SECONDS
        )
        if not approvals(room):
            return world.replies(task)
        for ask in approvals(room):
            with contextlib.suppress(CosdError):  # The round may have ended without waiting for the answer.
                world.client.answer(ask.code, ask.options[0])


def test_no_round_hangs_ends_twice_or_loses_text_in_silence(world):
    ada = world.invite("ada", acp=FAKE_ACP)
    replies = []
    for seed in SEEDS:
        (reply,) = run_round(world, seed)
        assert reply.outcome == Script(seed, 2).outcome, f"seed {seed}: {reply.error}"
        replies.append(reply.text)

    def missing():
        shown = " ".join([*replies, *(entry.text for entry in world.client.log("ada"))])
        return [word for word in (world.project / "words").read_text().split() if word not in shown]

    assert len((world.project / "words").read_text().split()) >= len(SEEDS)
    eventually(lambda: not missing(), "the words of the last round")
    assert "Traceback" not in (world.home.members / ada.id / "bridge.log").read_text(errors="replace")

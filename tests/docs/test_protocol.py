"""What docs/protocol.md says of a member is true of a real daemon, spoken to in plain frames."""

import contextlib

import pytest

from cosd.protocol import limits
from support.raw import RawConnection

ROOM = "shop"


@pytest.fixture
def connect(world):
    """Start a daemon with a manual clock, and return a function that opens a connection to it."""
    world.clock = "manual"
    world.client = world.new_client(ROOM)
    world.start()
    with contextlib.ExitStack() as stack:
        yield lambda: stack.enter_context(contextlib.closing(RawConnection(world.home.socket)))


def join(connection):
    joined = connection.call("room.join", {"name": "upper"}, room=ROOM)
    return connection.call("daemon.tokens", {"member": joined["id"], "epoch": joined["epoch"]}, room=ROOM)


def attach(connection, tokens):
    connection.call("bridge.hello", token=tokens["bridge"])
    connection.call("bridge.attach", token=tokens["bridge"])
    return tokens


def begin_round(world, connection):
    task = world.client.say("@upper hello").task
    return task, connection.orders("round")["round"]["id"]


def result(round_id, outcome="done", **fields):
    return {"result": {"round": round_id, "outcome": outcome, **fields}}


def test_a_members_name_gives_the_same_tokens_as_its_id(connect):
    member = connect()
    tokens = join(member)
    assert member.call("daemon.tokens", {"member": "upper", "epoch": 1}, room=ROOM) == tokens


def test_there_are_no_tokens_for_an_unknown_member_or_a_launch_that_has_not_begun(connect):
    member = connect()
    join(member)
    assert member.refusal("daemon.tokens", {"member": "uper", "epoch": 1}, room=ROOM) == {
        "code": "not-found",
        "message": 'No member is called "uper" in this room. Members: upper.',
    }
    early = member.refusal("daemon.tokens", {"member": "upper", "epoch": 2}, room=ROOM)
    assert early["code"] == "invalid" and "room.join" in early["message"]


def test_attaching_without_a_hello_is_refused_because_no_orders_would_arrive(connect):
    member = connect()
    tokens = join(member)
    refusal = member.refusal("bridge.attach", token=tokens["bridge"])
    assert refusal["code"] == "conflict" and "bridge.hello" in refusal["message"]
    attach(member, tokens)
    assert member.push()["orders"] == {}


@pytest.mark.parametrize("subscribes_first", [True, False])
def test_one_connection_gets_both_orders_and_the_topics_that_it_subscribed_to(
    world, connect, subscribes_first
):
    member = connect()
    tokens = join(member)
    steps = [
        lambda: member.call("daemon.subscribe", {"topics": ["text"]}, token=tokens["member"]),
        lambda: attach(member, tokens),
    ]
    for step in steps if subscribes_first else reversed(steps):
        step()
    _, round_id = begin_round(world, member)
    for _ in range(limits.PUSH_CREDIT + 2):
        member.call("bridge.text", {"round": round_id, "text": "."}, token=tokens["bridge"])
    assert [push["push"] for push in member.pushes] == ["text"] * limits.PUSH_CREDIT + ["lapsed"]
    world.client.request("room.cancel", {"member": "upper"})
    assert member.orders("cancel")["round"]["id"] == round_id


def test_a_result_past_the_limit_is_refused_and_its_round_goes_on(world, connect):
    member = connect()
    token = attach(member, join(member))["bridge"]
    task, round_id = begin_round(world, member)
    longest = "é" * (limits.TEXT_BYTES // 2)
    for fields in ({"text": longest + "x"}, {"text": longest, "error": "x"}):
        assert member.refusal("bridge.finish", result(round_id, **fields), token=token)["code"] == "too-large"
    member.call("bridge.finish", result(round_id, text=longest), token=token)
    assert world.replies(task)[0].text == longest

"""What docs/protocol.md says of a member is true of a real daemon, spoken to in plain frames."""

import contextlib
import hashlib
import os
import subprocess
import sys

import pytest
import zmq

from cosd.protocol import limits
from support.raw import RawConnection
from support.world import WAIT_SECONDS, eventually

ROOM = "shop"


@pytest.fixture
def connect(world):
    """Start a daemon with a manual clock, and return a function that opens a connection to it."""
    world.clock = "manual"
    world.client = world.new_client(ROOM)
    world.start()
    with contextlib.ExitStack() as stack:
        yield lambda: stack.enter_context(contextlib.closing(RawConnection(world.home.socket)))


def code_of(reply):
    return reply.get("error", {}).get("code")


def join(connection, name="upper"):
    joined = connection.call("room.join", {"name": name}, room=ROOM)
    return connection.call("daemon.tokens", {"member": joined["id"], "epoch": joined["epoch"]}, room=ROOM)


def attach(connection, tokens, **args):
    eventually(lambda: code_of(connection.request("bridge.hello", token=tokens["bridge"])) != "unavailable")
    connection.call("bridge.attach", args, token=tokens["bridge"])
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


def test_the_socket_of_a_home_with_a_long_path_is_where_the_page_says(world):
    home = world.folder / ("long" * 30)
    home.mkdir()
    (world.folder / "link").symlink_to(home)
    env = os.environ | {"COSD_HOME": str(world.folder / "link")}
    digest = hashlib.sha256(f"{home}/cosd.sock".encode()).hexdigest()[:24]
    try:
        assert world.json("daemon", "start", env=env)["socket"] == f"/tmp/cosd-{os.getuid()}/{digest}.sock"
    finally:
        world.cos("daemon", "stop", env=env)


def test_only_a_monitor_shows_a_killed_daemon_and_only_new_ids_bring_the_orders_back(world, connect):
    member = connect()
    token = attach(member, join(member))["bridge"]
    for op in ("bridge.hello", "bridge.attach"):
        member.call(op, token=token, id=op)
    _, round_id = begin_round(world, member)
    with member.socket.get_monitor_socket(zmq.EVENT_DISCONNECTED) as monitor:
        world.kill_daemon()
        assert monitor.poll(WAIT_SECONDS * 1000)
        member.socket.disable_monitor()
    world.start()
    assert member.refusal("bridge.attach", token=token)["code"] == "conflict"
    for op in ("bridge.hello", "bridge.attach"):
        member.call(op, token=token, id=op)
    assert not member.pushes
    attach(member, {"bridge": token})
    assert member.push()["orders"]["round"]["id"] == round_id


def test_a_launch_ends_a_minute_after_a_restart_if_its_program_does_not_say_hello(world, connect):
    member = connect()
    earlier = attach(member, join(member))["bridge"]
    member.call("bridge.leave", token=earlier)
    world.until(lambda room: room.members[0].presence == "down")
    token = attach(member, join(member))["bridge"]
    begin_round(world, member)
    world.kill_daemon()
    world.advance_while_down(3600)
    world.start()
    # This refusal comes after the member's recovery, so the minute has begun before the clock moves.
    assert connect().refusal("bridge.hello", token=earlier)["code"] == "stale"
    world.advance(59)
    assert world.member("upper").presence == "up"
    world.advance(2)
    assert world.next_ask().kind == "interrupted"
    assert connect().refusal("bridge.hello", token=token)["code"] == "stale"


@pytest.mark.parametrize(("command", "code"), [("restart", None), ("stop", "stale")])
def test_closing_says_whether_the_launch_goes_on(world, connect, command, code):
    member = connect()
    token = attach(member, join(member))["bridge"]
    member.pushes.clear()
    world.cos("daemon", command)
    assert member.push() == {"v": 1, "push": "closing", "restarting": command == "restart"}
    world.start()
    assert code_of(connect().request("bridge.hello", token=token)) == code


def test_a_cancel_that_is_ignored_for_twenty_seconds_ends_the_launch(world, connect):
    member = connect()
    token = attach(member, join(member))["bridge"]
    task, round_id = begin_round(world, member)
    world.client.request("room.cancel", {"member": "upper"})
    world.advance(19)
    assert world.member("upper").presence == "up"
    world.advance(2)
    assert member.orders("exit")["cancel"]
    assert world.replies(task)[0].outcome == "cancelled"
    assert member.refusal("bridge.finish", result(round_id), token=token)["code"] == "stale"


SAYS_HELLO_AND_EXITS = """
import os, sys, zmq
socket = zmq.Context().socket(zmq.DEALER)
socket.connect("ipc://" + sys.argv[1])
socket.send_json({"v": 1, "id": "child", "op": "bridge.hello", "token": sys.argv[2], "pid": os.getpid()})
assert "result" in socket.recv_json()
"""


def test_a_name_is_free_again_once_the_process_that_said_hello_has_exited(world, connect):
    first, second = connect(), connect()
    tokens = attach(first, join(first))
    first.close()
    assert second.refusal("room.join", {"name": "upper"}, room=ROOM)["code"] == "conflict"
    program = [sys.executable, "-c", SAYS_HELLO_AND_EXITS, world.home.socket, tokens["bridge"]]
    subprocess.run(program, check=True, timeout=WAIT_SECONDS)
    world.until(lambda room: room.members[0].presence == "down")
    again = join(second)
    assert again["member"] == tokens["member"] and again["bridge"] != tokens["bridge"]


def test_a_transient_fault_and_a_usage_limit_bring_the_work_back_in_a_new_round(world, connect):
    member = connect()
    token = attach(member, join(member))["bridge"]
    task, round_id = begin_round(world, member)
    in_an_hour = world.client.request("clock.advance", {"seconds": 0})["wall"] + 3600
    for fields, seconds in [
        ({"fault": {"kind": "transient"}}, 5),
        ({"limit": {"reason": "No quota.", "resets_at": in_an_hour}}, 3700),
    ]:
        member.call("bridge.finish", result(round_id, "failed", error="No.", **fields), token=token)
        member.pushes.clear()
        world.advance(seconds)
        earlier, round_id = round_id, member.orders("round")["round"]["id"]
        assert round_id != earlier
    member.call("bridge.finish", result("r1", text="ignored"), token=token)
    member.call("bridge.finish", result(round_id, text="HELLO", colour="ignored"), token=token)
    assert world.replies(task)[-1].text == "HELLO"


def test_a_member_asks_for_approval_takes_a_steer_and_delegates(world, connect):
    member, bill = connect(), connect()
    tokens = attach(member, join(member), steering=True)
    bills_token = attach(bill, join(bill, "bill"))["bridge"]
    token = tokens["bridge"]
    task = world.client.say("@upper hello").task
    first = member.orders("round")["round"]
    in_round = {"round": first["id"]}
    member.call("bridge.spend", in_round | {"usage": {"cost_usd": 0.5}}, token=token)
    member.call("bridge.retrying", in_round | {"reason": ""}, token=token)

    wanted = {
        "key": "k",
        "call": {"id": "c1", "title": "rm x"},
        "options": {"yes": "remove it", "no": "keep it"},
    }
    member.call("bridge.permission", in_round | wanted, token=token)
    world.client.answer(world.next_ask().code, "yes")
    assert member.orders("verdicts")["verdicts"]["k"]["option"] == "yes"

    world.client.request("room.say", {"text": "@upper louder", "now": True, "task": task})
    (steer,) = member.orders("steers")["steers"]
    member.call("bridge.steered", in_round | {"message": steer["id"], "taken": True}, token=token)

    member.call("room.message", {"member": "bill", "text": "help"}, token=tokens["member"])
    member.call("bridge.finish", result(first["id"], text="Asked."), token=token)
    member.pushes.clear()
    bill.call("bridge.finish", result(bill.orders("round")["round"]["id"], text="ok"), token=bills_token)
    second = member.orders("round")["round"]
    report = second["letters"][-1]
    assert (report["kind"], report["text"]) == ("report", "ok")
    assert report["continues"] == steer["id"]
    member.call("bridge.finish", result(second["id"], text="OK"), token=token)
    assert world.replies(task)[-1].text == "OK"


def test_each_topic_is_open_to_those_whom_the_page_names(connect):
    client = connect()
    token = join(client)["member"]

    def open_topics(**envelope):
        topics = ["room", "text", "inbox", "chats", "sessions", "chief", "trace", "jobs", "coordinator"]
        asked = {each: client.request("daemon.subscribe", {"topics": [each]}, **envelope) for each in topics}
        return " ".join(topic for topic, reply in asked.items() if "result" in reply)

    assert open_topics(room=ROOM) == "room text inbox chats sessions chief trace"
    assert open_topics() == "inbox chats sessions chief trace"
    assert open_topics(token=token) == "room text chats sessions"

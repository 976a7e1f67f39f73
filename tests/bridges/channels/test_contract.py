"""One contract for every channel. Matrix is a real Synapse; the others are stand-ins behind the real SDKs."""

import json
import os

import pytest

from cosd.protocol.ops.chats import CloseChat, ListChannels
from cosd.system.process import tree
from support.world import eventually

heavy = pytest.mark.heavy


def on(*names):
    """Feishu's SDK takes seconds to import, and Synapse must be installed."""
    marks = {"feishu": [heavy], "matrix": [heavy]}
    return pytest.mark.parametrize(
        "service", [pytest.param(n, marks=marks.get(n, ())) for n in names], indirect=True
    )


every_channel = on("slack", "lark-cli", "feishu", "matrix")
TRICKY = '评审 "x" $(touch owned) <!channel> <at user_id="all"></at> @room *bold*'


def is_active(chat):
    return chat.status == "active" and not chat.busy


@every_channel
def test_create_ask_a_bystander_an_answer_a_second_answer_and_expiry(world, service):
    world.clock = "manual"
    world.start()
    assert "Logged in as" in world.cos("channel", "test", "work").stdout
    asked = world.ask_people(
        TRICKY, to=("alice", service.bob, service.ghost)[: 2 + service.skips], options=("Yes", "No")
    )
    chat = world.chat(asked.id, is_active)
    question = service.shows(chat.group, TRICKY)
    assert (service.groups(), service.pings(chat.group)) == ([chat.group], False)
    assert bool(chat.warnings) == service.skips
    eventually(service.is_heard)

    service.write(chat.group, service.mallory, "Yes")
    service.shows(chat.group, "only the people who were asked")
    assert world.chat(asked.id).response is None
    if service.has_buttons:
        service.press(chat.group, service.alice, question, "No")
    else:
        assert service.count(chat.group, "1. Yes\n2. No") == 1
        service.write(chat.group, service.alice, "2")
    answer = world.chat(asked.id, lambda now: now.response).response
    assert (answer.content, answer.responder) == ("No", service.alice)
    service.shows(chat.group, "Recorded: No")
    service.write(chat.group, service.bob, "Yes")
    service.shows(chat.group, "already has its answer")

    unanswered = world.chat(world.ask_people(expires="1h").id, is_active)
    world.advance(3601, asleep=True)
    assert world.chat(unanswered.id, lambda now: now.dissolved).outcome == "unanswered"
    assert (service.is_dissolved(unanswered.group), service.is_dissolved(chat.group)) == (True, False)
    assert "Nobody answered in time. This group is being closed" in service.posts(unanswered.group)[-1][1]
    assert world.chat(asked.id).response == answer
    stored = b"".join(path.read_bytes() for path in world.home.path.rglob("*") if path.is_file())
    assert not any(secret.encode() in stored for secret in service.env.values())
    assert not list(world.folder.rglob("owned"))


def test_the_local_channel_keeps_the_same_contract_with_the_inbox_for_a_group(world):
    world.clock = "manual"
    world.start()
    waiting = world.spawn(
        "chat", "ask", TRICKY, "--to", "ou_a", "--option", "Yes", "--option", "No", "--wait"
    )
    (ask,) = eventually(world.client.asks)
    assert (ask.kind, TRICKY in ask.text) == ("chat", True)
    respond = ("chat", "response", "--id", "c1", "--response", "Yes", "--responder")
    assert "only from the people who were asked" in world.cos(*respond, "ou_b", status=1).stderr
    world.cos("answer", ask.code, "no")
    assert (waiting.communicate()[0], waiting.returncode) == ("No\n", 0)
    assert "already has a response" in world.cos(*respond, "ou_a", status=1).stderr
    assert "already answered" in world.cos("answer", ask.code, "yes", status=1).stderr

    unanswered = world.ask_people(to=(), expires="1h")
    world.advance(3601)
    assert (world.chat(unanswered.id, lambda now: now.dissolved).outcome, world.client.asks()) == (
        "unanswered",
        (),
    )
    assert json.loads(world.cos("chat", "query", "c1").stdout)["response"]["content"] == "No"


@every_channel
@pytest.mark.parametrize("victim", ["daemon", "bridge"])
def test_kill_9_at_each_step_gives_one_group_one_question_and_one_answer(world, service, victim):
    daemon = world.daemon()

    def kill():
        world.kill(daemon if victim == "daemon" else world.channel_bridge())

    def revive():
        nonlocal daemon
        world.client.close()
        daemon = world.daemon()

    traps = [service.trap(kind, when) for kind in ("create", "post") for when in ("before", "after")]
    asked = world.ask_people()
    for number, trap in enumerate(traps, 1):
        with trap:
            kill()
            if number == len(traps):  # so the answer is there before anyone knows that the question is
                notes = [service.trap("post", when) for when in ("before", "after")]
                service.write(service.group(), service.alice, "the first")
                service.write(service.group(), service.alice, "the second")
        revive()
    for trap in notes:
        with trap:
            kill()
        revive()

    assert world.chat(asked.id, lambda now: now.response).response.content == "the first"
    service.shows(group := service.group(), "already has its answer")
    assert (service.count(group, "Drop it?"), service.count(group, "Recorded: the first")) == (1, 1)


@every_channel
def test_an_answer_written_in_time_while_the_daemon_was_down_counts_after_the_deadline(world, service):
    world.clock = "manual"
    chat = world.chat(world.ask_people(expires="1h").id, is_active)
    bridge = world.channel_bridge()
    world.kill_daemon()
    eventually(lambda: not tree.is_alive(bridge), "the end of the daemon's bridge")
    for _ in range(3):
        service.write(chat.group, service.mallory, "filling a page")
    service.write(chat.group, service.alice, "In time.", reply_to=service.shows(chat.group, "Drop it?"))
    world.advance_while_down(7200)
    ended = world.chat(chat.id, lambda now: now.outcome)
    assert (ended.response.content, service.is_dissolved(chat.group)) == ("In time.", False)


@every_channel
def test_rate_limits_and_outages_are_no_failed_tries(world, service):
    world.clock, service.online = "manual", False
    service.limited = ["create"] * 6 + ["post"]
    asked, seen = world.ask_people(), []
    eventually(lambda: "reach" in world.client.call(ListChannels())[-1].trouble)
    service.online = True
    eventually(lambda: (world.advance(60), seen.append(world.chat(asked.id)))[1] or is_active(seen[-1]))
    assert (max(chat.attempts for chat in seen), service.limited, len(service.groups())) == (0, [], 1)


@every_channel
def test_a_group_that_nobody_could_be_added_to_fails_after_five_tries_and_is_not_left_behind(world, service):
    world.clock = "manual"
    asked = world.ask_people(to=(service.ghost,))
    eventually(lambda: world.advance(10) or world.chat(asked.id).status == "failed")
    failed = world.chat(asked.id, lambda now: now.dissolved)
    assert (failed.attempts, len(service.groups())) == (5, service.skips)
    assert all(map(service.is_dissolved, service.groups()))
    assert ("None of the people" if service.skips else "232043") in failed.error


@on("slack", "lark-cli")
def test_an_answer_in_a_thread_is_found_in_the_history(world, service):
    chat = world.chat(world.ask_people().id, is_active)
    eventually(lambda: service.is_heard() and "history" in service.calls and is_active(world.chat(chat.id)))
    service.add(chat.group, service.alice, "in a thread", service.posts(chat.group)[0][0], in_thread=True)
    service.drop_sockets()
    assert world.chat(chat.id, lambda now: now.response).response.content == "in a thread"


@on("slack", "lark-cli", "feishu")
def test_after_a_dropped_connection_the_earlier_answer_in_the_history_beats_a_later_live_one(world, service):
    chat = world.chat(world.ask_people(to=("alice", service.bob)).id, is_active)
    eventually(lambda: service.is_heard() and "history" in service.calls and is_active(world.chat(chat.id)))
    first, trap = service.add(chat.group, service.alice, "missed"), service.trap("history", "after")
    service.drop_sockets()
    with trap:
        service.write(chat.group, service.bob, "heard live")
    assert world.chat(chat.id, lambda now: now.response).response.content == "missed"
    service.deliver(chat.group, first)
    service.write(chat.group, service.mallory, "me too")
    service.shows(chat.group, "only the people")
    assert [service.count(chat.group, words) for words in ("Recorded", "already has")] == [1, 1]


def test_closing_a_chat_while_its_group_is_being_made_dissolves_that_group(world, service):
    trap = service.trap("create", "after")
    asked = world.ask_people()
    with trap:
        world.client.call(CloseChat(asked.id))
    world.chat(asked.id, lambda now: now.dissolved)
    assert (service.is_dissolved(service.group()), service.posts(service.group())) == (True, [])


@on("slack", "feishu", "matrix")
def test_a_missing_or_wrong_secret_is_named_and_never_shown(world, service):
    name, right = list(service.env.items())[-1]
    del os.environ[name]
    assert f"Set {name}" in world.cos("channel", "test", "work", status=1).stderr
    os.environ[name] = "wrong-secret"
    (check,) = [each for each in world.json("doctor", status=1)["checks"] if not each["ok"]]
    assert check["name"] == "channel work" and "wrong-secret" not in check["detail"] + world.logs()
    assert any(
        words in check["detail"]
        for words in ("Check its tokens", "Check the app's secret", "new access token")
    )
    os.environ[name] = right
    world.cos("channel", "test", "work")

"""What is particular to each chat service. `test_contract.py` has what they share."""

import contextlib
import os
import queue
import threading

import pytest

from cosd.bridges.channels import slack
from cosd.bridges.channels.base import LaterError
from cosd.protocol.chats import Post
from cosd.protocol.ops.helping import AskOwner
from cosd.protocol.values import Question
from support import planting
from support.services import matrix
from support.services.slack import Slack
from support.world import WAIT_SECONDS, eventually

PHONE = '[escalate]\nchannel = "work"\nowner = "alice"\nafter = "0s"'
CIPHERTEXT = {"algorithm": "m.megolm.v1.aes-sha2", "ciphertext": "AwgAEn", "session_id": "s"}
MISS_SIGNALS = "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})"
"""A signal that arrives just before a poll does not end the poll. This makes that happen every time."""

on_lark_cli = pytest.mark.parametrize("service", ["lark-cli"], indirect=True)
on_matrix = pytest.mark.parametrize(
    "service", [pytest.param("matrix", marks=pytest.mark.heavy)], indirect=True
)


def is_active(chat):
    return chat.status == "active" and not chat.busy


# Feishu


@on_lark_cli
def test_an_ask_whose_text_feishu_refuses_is_announced_without_it_in_the_same_group(world, service):
    world.use(service, PHONE)
    ada = world.join("ada").client
    for text in ("Write to ann@example.com?", "Say banned-word?"):
        code = ada.call(AskOwner((Question(text),))).code
        service.shows(phone := service.group(), f"{code} · question\nThe chat service refused")
    ada.call(AskOwner((Question("Anything else?"),)))
    service.shows(phone, "Anything else?")
    assert service.groups() == [phone]


@on_lark_cli
def test_a_question_whose_text_feishu_refuses_fails_at_once_and_says_what_to_do(world, service):
    world.clock = "manual"
    failed = world.chat(world.ask_people("Write to ann@example.com?").id, lambda now: now.dissolved)
    assert (failed.status, failed.attempts) == ("failed", 1)
    assert "230028" in failed.error and "Word it differently" in failed.error


@on_lark_cli
@pytest.mark.parametrize("was_on_path", [True, False], ids=["within PATH", "to a new folder on PATH"])
def test_lark_cli_is_found_again_after_it_has_moved(world, service, was_on_path):
    world.clock = "manual"
    planting.in_processes(world, "run-channel", MISS_SIGNALS)
    (new := world.folder / "new").mkdir()
    longer = f"{os.environ['PATH']}{os.pathsep}{new}"
    if was_on_path:
        os.environ["PATH"] = longer
    world.chat(world.ask_people().id, is_active)
    # The bridge keeps its old PATH. The daemon learns the new one first, because a job of an earlier chat
    # may have the bridge restarted at any moment after the move.
    os.environ["PATH"] = longer
    world.chat(world.ask_people().id, is_active)
    (world.tools / "lark-cli").rename(new / "lark-cli")
    last = world.chat(world.ask_people().id, lambda now: is_active(now) or now.error)
    assert (last.error, len(service.groups())) == (None, 3)


# Slack


class SlackListener:
    """The channel in this process, with one group that it listens to."""

    def __init__(self, service, folder):
        secrets = dict(zip(("bot_token", "app_token"), service.env.values(), strict=True))
        self.service = service
        self.channel = slack.Slack(service.settings | secrets, folder)
        self.group = self.channel.create("key", "name", [service.alice], again=False).id
        self._news = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()
        assert self.next() == "connected"

    def next(self):
        return self._news.get(timeout=WAIT_SECONDS)

    def _listen(self):
        try:
            self.channel.listen(lambda: self._news.put("connected"), self._news.put)
            self._news.put("returned")
        except LaterError as error:
            self._news.put(error)


@pytest.fixture
def listener(tmp_path):
    with contextlib.closing(Slack()) as service:
        yield SlackListener(service, tmp_path)


def test_a_slack_answer_arrives_as_it_was_typed_both_live_and_from_the_history(listener):
    typed = [
        "example.com",
        "Run deploy.sh",
        "ann@example.org",
        "https://example.com/?a=1&b=2",
        "a <b> &amp; &copy",
    ]
    thumb = {"type": "emoji", "name": "+1", "unicode": "1f44d-1f3fb", "skin_tone": 2}
    rich = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [thumb]}]}]
    marked_up = {
        "<@UBOT> ask <@UBOB> in <#C7|general>, <!here>": " ask @UBOB in #general, @here",
        "<!subteam^S1|@ops> <tel:555-0100|555-0100>": "@ops 555-0100",
        "see <https://example.com/a|the plan>": "see the plan (https://example.com/a)",
        ":+1::skin-tone-2: :our_own:": "👍🏻 :our_own:",
    }
    service, group = listener.service, listener.group
    for text in typed:
        service.write(group, service.alice, text)
    for markup in marked_up:
        service.deliver(group, service.add(group, service.alice, "", markup=markup, blocks=rich))
    meant = [*typed, *marked_up.values()]
    assert [listener.next().text for _ in meant] == meant
    assert [heard.text for heard in listener.channel.history(group, 0)] == meant[::-1]
    eventually(lambda: len(service.acknowledged) == len(meant), "an acknowledgement of each")


def test_an_edit_in_slack_is_not_heard(listener):
    service, group = listener.service, listener.group
    service.edit(group, service.write(group, service.alice, "no"), "yes")
    service.write(group, service.alice, "next")
    assert [listener.next().text, listener.next().text] == ["no", "next"]


def test_a_quiet_slack_connection_is_kept_and_a_silently_dead_one_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(slack, "PING_AFTER_SECONDS", 0.01, raising=False)
    with contextlib.closing(Slack()) as service:
        listener = SlackListener(service, tmp_path)
        (socket,) = service.sockets
        frames, send = [], socket.protocol.send_frame
        socket.protocol.send_frame = lambda frame: (frames.append(frame.opcode.name), send(frame))
        eventually(lambda: frames.count("PONG") >= 2)
        service.write(listener.group, service.alice, "still here")
        assert listener.next().text == "still here"

        monkeypatch.setattr(slack, "PONG_SECONDS", 0.01, raising=False)
        service.go_silent()
        assert "went silent" in str(listener.next())


def test_slack_may_ask_for_a_new_connection(listener):
    listener.service.refresh()
    assert listener.next() == "returned"


def test_an_archived_slack_channel_is_reported_as_a_lost_group(listener):
    listener.channel.dissolve(listener.group)
    with pytest.raises(slack.ChannelError) as refusal:
        listener.channel.post(listener.group, Post("key", "text"), again=False)
    assert refusal.value.cause == "group"


# Matrix


@pytest.mark.heavy
def test_a_matrix_server_that_encrypts_every_room_fails_the_test_and_nobody_is_invited(world, tmp_path):
    (folder := tmp_path / "synapse").mkdir()
    with (
        matrix.synapse(folder, encryption_enabled_by_default_for_room_type="invite") as url,
        contextlib.closing(matrix.Matrix(url)) as service,
    ):
        world.clock = "manual"
        world.use(service)
        world.start()
        assert "cannot read encrypted" in world.cos("channel", "test", "work", status=1).stderr
        asked = world.ask_people()
        eventually(lambda: world.advance(10) or world.chat(asked.id).status == "failed")
        assert "cannot read encrypted" in world.chat(asked.id, lambda now: now.dissolved).error
        assert (service.rooms_of(service.alice), service.rooms_of(service.bot)) == ([], [])
        world.close()


@on_matrix
def test_an_encrypted_matrix_answer_gets_a_note_and_is_not_taken_for_silence(world, service):
    world.clock = "manual"
    chat = world.chat(world.ask_people(expires="1h").id, is_active)
    eventually(service.is_heard)
    service.encrypt(chat.group)
    for _ in range(2):
        service.send(chat.group, service.alice, CIPHERTEXT, "m.room.encrypted")
    service.shows(chat.group, "cannot read encrypted")
    world.advance(3601)
    world.chat(chat.id, lambda now: now.error)
    world.advance(3601)
    ended = world.chat(chat.id, lambda now: now.dissolved)
    assert (ended.outcome, "encrypted" in ended.reason) == ("unchecked", True)
    assert service.count(chat.group, "cannot read encrypted") == 1


@on_matrix
def test_every_message_in_a_matrix_thread_answers_the_ask_at_its_root(world, service):
    world.use(service, PHONE)
    ada = world.join("ada")
    code = ada.client.call(AskOwner((Question("Store?", options=("SQLite", "Postgres")),))).code
    root = service.shows(phone := service.group(), code)
    first = service.write_in_thread(phone, service.alice, "Z", root, root)
    service.shows(phone, "has no option Z")
    service.write_in_thread(phone, service.alice, "B", root, first)
    assert ada.next_round(WAIT_SECONDS).text == "q1: Postgres"

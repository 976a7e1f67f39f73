"""The file interface, as the scripts that call it see it."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cosd.frontends.cli.main import main
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.chats import CreateChat, Respond
from support.services.feishu import LarkCli
from support.world import eventually

FUTURE, PAST = "2099-03-25T10:00:00Z", "2020-01-01T00:00:00Z"
INPUT = {"ID": "pr-1", "EXPIRES_AT": FUTURE, "GROUP_NAME": "Review", "MEMBERS": '["ou_alice"]'}


class Scripts:
    """Runs `cos chat` in this process, which is quick, against the real daemon."""

    def __init__(self, world, capfd, monkeypatch):
        self.folder, self._capfd, self._monkeypatch = world.project / "workspace/chats", capfd, monkeypatch

    def __call__(self, command, status=0, **variables):
        with self._monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(f"CHAT_{name}", value)
            exit_status = main(["chat", command])
        said = self._capfd.readouterr()
        assert exit_status == status, said
        assert all(line.startswith(("WARN: ", "ERROR: ")) for line in said.err.splitlines())
        return said

    def read(self, name="pr-1"):
        return json.loads((self.folder / f"{name}.json").read_text("utf-8-sig"))

    def write(self, name="pr-1", encode=str.encode, **fields):
        group = {"name": "Review", "members": ["ou_alice"]}
        chat = {
            "id": name,
            "status": "pending",
            "createdAt": PAST,
            "expiresAt": FUTURE,
            "createGroup": group,
        } | fields
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "next.tmp").write_bytes(encode(json.dumps(chat, indent=2, ensure_ascii=False)))
        (self.folder / "next.tmp").replace(self.folder / f"{name}.json")

    def edit(self, name="pr-1", **fields):
        self.write(name, **self.read(name) | fields)

    def active(self, name="pr-1"):
        return eventually(lambda: (chat := self.read(name))["status"] == "active" and chat)


@pytest.fixture
def chat(world, capfd, monkeypatch):
    world.clock = "manual"
    world.start()
    return Scripts(world, capfd, monkeypatch)


@pytest.fixture
def lark(world):
    service = LarkCli(world.tools)
    yield service
    world.close()
    service.close()


def test_a_chat_from_create_to_the_end_of_its_retention(world, chat, lark):
    name = '评审 "引号" $(touch owned) `x` --users'
    made = chat("create", **INPUT | {"GROUP_NAME": name, "CONTEXT": '{"pr": 1}', "TRIGGER_MODE": "always"})
    assert made.out == "OK: Chat pr-1 created successfully\n"
    active = chat.active()
    assert " ".join(active) == (
        "id status chatId createdAt activatedAt expiresAt expiredAt createGroup context triggerMode response "
        "activationAttempts lastActivationError failedAt"
    )
    assert (lark.rooms[active["chatId"]].name, lark.posts(active["chatId"])) == (name, [])
    assert chat("query", ID="pr-1").out == json.dumps(active, indent=2, ensure_ascii=False) + "\n"
    assert chat("list", STATUS="active").out == f"{chat.folder}/pr-1.json\n"
    assert "Chat pr-1 already exists" in chat("create", 1, **INPUT).err

    assert (
        chat("response", ID="pr-1", RESPONSE="好", RESPONDER="ou_bob").out
        == "OK: Response recorded for chat pr-1\n"
    )
    assert (chat.read()["status"], chat.read()["response"]["content"]) == ("active", "好")
    assert (
        "Chat pr-1 already has a response"
        in chat("response", 1, ID="pr-1", RESPONSE="x", RESPONDER="ou_a").err
    )
    chat("close", ID="pr-1")
    assert (
        "Chat pr-1 already expired, cannot update"
        in chat("response", 1, ID="pr-1", RESPONSE="x", RESPONDER="ou_a").err
    )
    world.advance(3600)
    eventually(lambda: not os.listdir(chat.folder))
    assert "Chat pr-1 not found" in chat("query", 1, ID="pr-1").err
    assert [each["response"]["content"] for each in world.json("chat", "history", "pr-1")] == ["好"]
    assert not lark.is_dissolved(active["chatId"]) and not list(world.folder.rglob("owned"))


def test_wrong_input_is_refused_in_the_words_that_callers_match(chat):
    wrong = [
        *(
            ({"ID": each}, "Invalid chat ID")
            for each in ("../out", "a/b", ".hidden", "x" * 129, "a b", "a\n")
        ),
        *(
            ({"EXPIRES_AT": e}, "UTC Z-suffix")
            for e in ("2099-02-30T10:00:00Z", "2099-03-25T10:00:00+08:00", "soon")
        ),
        *(({"MEMBERS": each}, "CHAT_MEMBERS must be") for each in ("[]", "ou_a", '{"a": 1}', "[1]")),
        ({"MEMBERS": '["bob"]'}, "Invalid member ID"),
        ({"MEMBERS": '["ou_a,ou_b"]'}, "ou_xxxxx"),
        *(
            ({"CONTEXT": each}, "CHAT_CONTEXT must be")
            for each in ("[]", "{", '{"a": NaN}', '{"a":' * 70 + "1" + "}" * 70)
        ),
        ({"CONTEXT": json.dumps({"a": "x" * 4096})}, "CHAT_CONTEXT too large"),
        ({"TRIGGER_MODE": "often"}, "CHAT_TRIGGER_MODE"),
        ({"GROUP_NAME": ""}, "CHAT_GROUP_NAME"),
    ]
    for change, words in wrong:
        assert words in chat("create", 1, **INPUT | change).err, change
    assert list(chat.folder.parent.rglob("*.json")) == []
    assert "Invalid CHAT_STATUS" in chat("list", 1, STATUS="open").err
    assert (
        "CHAT_RESPONSE too long" in chat("response", 1, ID="a", RESPONSE="x" * 10_001, RESPONDER="ou_a").err
    )
    assert "Invalid responder ID" in chat("response", 1, ID="a", RESPONSE="x", RESPONDER="bob").err
    warned = chat("create", **INPUT | {"EXPIRES_AT": PAST, "GROUP_NAME": "名" * 61}).err
    assert "in the past" in warned and "shortened to 60" in warned


def test_with_auto_off_the_three_commands_do_the_work(world, chat, lark):
    world.configure("[chats]\nauto = false")
    assert chat("timeout").out == "INFO: No chats directory found\n"
    for name in ("a", "b"):
        chat("create", **INPUT | {"ID": name})
    assert (
        "Chat a is 'pending', cannot update"
        in chat("response", 1, ID="a", RESPONSE="x", RESPONDER="ou_a").err
    )
    said = chat("activate", MAX_PER_RUN="1").out
    assert "OK: Chat a activated (chatId=oc_0)" in said and "Reached max processing limit" in said
    lark.lacking_scope = True
    for _ in range(5):
        assert "Add the scope" in chat("activate").err
    assert (chat.read("b")["status"], chat.read("b")["activationAttempts"]) == ("failed", 5)
    assert "Chat b failed to activate: " in chat("response", 1, ID="b", RESPONSE="x", RESPONDER="ou_a").err
    assert (chat("activate").out, chat("timeout").out) == (
        "INFO: No pending chats found\n",
        "INFO: No expired chats found\n",
    )

    lark.lacking_scope = False
    chat.edit("a", expiresAt=PAST)
    chat.write("old", status="expired", expiresAt=PAST, expiredAt=PAST)
    said = chat("timeout").out
    assert all(
        w in said for w in ("OK: Chat a marked as expired", "OK: Dissolved group oc_0", "OK: Cleaned up")
    )
    assert (lark.count("oc_0", "Nobody answered in time."), lark.is_heard()) == (1, False)
    assert (lark.is_dissolved("oc_0"), sorted(os.listdir(chat.folder))) == (True, ["a.json", "b.json"])


def test_of_twenty_racing_creates_and_of_twenty_racing_responses_exactly_one_wins(world, chat):
    def race(make):
        refusals = []

        def run(number):
            try:
                with world.client.twin() as client:
                    return client.call(make(number)) and number + 1
            except CosdError as refusal:
                return refusals.append(refusal.message)

        with ThreadPoolExecutor(20) as pool:
            (winner,) = filter(None, pool.map(run, range(20)))
        assert all("already" in refusal for refusal in refusals)
        return str(winner - 1)

    folder = str(chat.folder)
    assert (
        race(lambda n: CreateChat(folder, "pr-1", FUTURE, str(n), ("ou_a",)))
        == chat.read()["createGroup"]["name"]
    )
    assert race(lambda n: Respond("pr-1", str(n), "ou_a", folder)) == chat.read()["response"]["content"]


def test_files_as_people_save_them_are_taken_in_and_keep_their_unknown_keys(chat):
    chat("create", **INPUT)
    savings = {
        "bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        "wide": lambda text: text.encode("utf-16"),
        "cased": lambda text: (
            text.replace('"pending"', '"Pending"').replace("expiresAt", "ExpiresAt").encode()
        ),
        "python": lambda text: text.replace(":00Z", ":00+00:00").encode(),
        "fraction": lambda text: text.replace(":00Z", ":00.123456789Z").encode(),
    }
    for name, encode in savings.items():
        chat.write(name, encode, mine={"é": 10**30})
        assert json.loads(chat("query", ID=name).out)["status"] == "active"
        assert (chat.read(name)["mine"], chat.read(name)["expiresAt"][:19]) == ({"é": 10**30}, FUTURE[:19])


def test_a_file_that_cannot_be_used_is_reported_and_left_as_it_is(world, chat):
    chat("create", **INPUT)
    good = json.dumps(chat.active())
    (chat.folder / "pr-1.json").write_text('{"status": "act')
    chat.write("local-time", expiresAt="2099-03-25T10:00:00")
    (world.project / "outside.json").write_text(good)
    (chat.folder / "link.json").symlink_to(world.project / "outside.json")
    os.mkfifo(chat.folder / "pipe.json")
    listed = chat("list")
    assert listed.out == "" and f"WARN: Skipping corrupted file: {chat.folder}/pr-1.json\n" in listed.err
    assert all(words in listed.err for words in ("Z-suffix", "leads out of the folder", "not a plain file"))
    assert "not valid JSON" in chat("response", 1, ID="pr-1", RESPONSE="x", RESPONDER="ou_a").err
    assert "already exists" in chat("create", 1, **INPUT).err
    assert (chat.folder / "pr-1.json").read_text() == '{"status": "act'
    (chat.folder / "pr-1.json").write_text(good)
    chat("response", ID="pr-1", RESPONSE="x", RESPONDER="ou_a")
    assert len(world.json("chat", "history", "pr-1")) == 1


def test_edits_are_noticed_with_no_command_and_a_file_that_is_set_back_or_deleted_ends_its_chat(
    world, chat, lark
):
    chat("create", **INPUT)
    first = chat.active()["chatId"]
    chat.edit(status="pending")
    second = chat.active()["chatId"]
    eventually(lambda: lark.is_dissolved(first))
    (chat.folder / "pr-1.json").unlink()
    eventually(lambda: lark.is_dissolved(second))
    chat.write()
    third = chat.active()["chatId"]
    chat.edit(status="expired")
    eventually(lambda: lark.is_dissolved(third))
    assert sorted(each["group"] for each in world.json("chat", "history", "pr-1")) == ["oc_0", "oc_1", "oc_2"]


def test_an_answer_put_in_the_file_while_the_daemon_was_down_keeps_the_group(world, chat, lark):
    chat("create", **INPUT)
    group = chat.active()["chatId"]
    chat("query", ID="pr-1")
    world.kill_daemon()
    chat.edit(response={"content": "In time", "responder": "ou_alice", "repliedAt": PAST})
    world.advance_while_down(100 * 366 * 86_400)
    world.start()
    eventually(lambda: chat.read()["status"] == "expired")
    assert (chat.read()["response"]["content"], lark.is_dissolved(group)) == ("In time", False)


def test_a_held_lock_blocks_only_its_chat_and_a_crash_before_the_rewrite_loses_nothing(
    world, chat, monkeypatch
):
    monkeypatch.setattr("cosd.frontends.cli.chats.files.LOCK_SECONDS", 0)
    asked = world.ask_people(to=(), folder=str(chat.folder))
    lock = chat.folder / f"{asked.id}.json.lock"
    lock.write_text(f"{os.getpid()}\n{time.time() * 1000:.0f}\n")
    assert f"locked by pid {os.getpid()}" in chat("close", 1, ID=asked.id).err
    chat("create", **INPUT)
    world.client.answer(world.client.asks()[0].code, "Keep it")
    assert "not up to date: it is locked" in chat("query", ID=asked.id).err
    world.kill_daemon()
    assert chat.read(asked.id)["response"] is None
    lock.write_text("4194999\n0\n")
    world.start()
    eventually(lambda: chat.read(asked.id)["response"] and not lock.exists())
    assert chat.read(asked.id)["response"]["content"] == "Keep it"


def test_cleanup_removes_only_old_temporary_files_and_orphaned_locks(world, chat):
    chat("create", **INPUT)
    chat.active()
    now = f"{time.time() * 1000:.0f}"
    litter = {"a.json.123.tmp": "", "b.json.lock": f"4194999\n{now}\n"}
    kept = {"c.json.lock": f"{os.getpid()}\n{now}\n", "notes.txt": ""}
    for name, text in (litter | kept).items():
        (chat.folder / name).write_text(text)
    assert "Nothing to clean up" in chat("cleanup").out
    world.advance(120)
    assert chat("cleanup").out.count("OK: Cleaned up") == 2
    assert set(os.listdir(chat.folder)) == {"pr-1.json", *kept}


def test_an_agents_chat_for_strangers_waits_until_the_owner_trusts_the_folder(world, lark):
    world.configure('[people]\nalice = "ou_alice"')
    ada, folder = world.join("ada").client, str(world.project / "chats")
    for name in ("alice", "bob"):
        ada.call(CreateChat(folder, name, FUTURE, name, (f"ou_{name}",)))
    world.chat("alice", lambda now: now.status == "active", folder)
    (ask,) = world.client.asks()
    assert (ask.kind, "ou_bob" in ask.text, len(lark.groups())) == ("chat-folder", True, 1)
    world.client.answer(ask.code, "yes")
    world.chat("bob", lambda now: now.status == "active", folder)


def test_a_lock_of_a_live_program_goes_stale_with_age(chat):
    chat("create", **INPUT)
    (chat.folder / "pr-1.json.lock").write_text(f"{os.getpid()}\n{(time.time() - 600) * 1000:.0f}\n")
    chat("close", ID="pr-1")
    assert chat.read()["status"] == "expired"


def test_ask_keeps_a_file_where_it_is_told_and_wait_prints_the_answer(world):
    asked = world.json("chat", "ask", "Drop it?", "--dir", "kept")
    world.cos("chat", "wait", asked["id"], "--dir", "kept", "--timeout", "0", status=4)
    world.client.answer(eventually(world.client.asks)[0].code, "Keep it")
    assert world.cos("chat", "wait", asked["id"], "--dir", "kept").stdout == "Keep it\n"
    assert (world.project / f"kept/{asked['id']}.json").exists()
    assert "Drop it?" in world.cos("chat", "history").stdout


@pytest.mark.parametrize("auto", ["true", "false"])
def test_without_lark_cli_a_chat_warns_that_it_has_no_group_and_waits_in_the_inbox(world, chat, auto):
    world.configure(f"[chats]\nauto = {auto}")
    for name in ("a", "b"):
        chat.write(name)
    assert "WARN: Chat a gets no real group, because lark-cli is not on PATH" in chat("activate").err
    first, _ = world.client.asks()
    assert "Chat a" in first.text and "has not reached ou_alice" in first.text
    world.client.answer(first.code, "Approved")
    assert json.loads(chat("query", ID="a").out)["response"]["content"] == "Approved"
    chat("response", ID="b", RESPONSE="x", RESPONDER="ou_alice")
    assert (world.client.asks(), chat("activate").err) == ((), "")
    assert "no real group" in chat("create", **INPUT).err
    assert chat("create", **INPUT | {"ID": "chosen", "CHANNEL": "Local"}).err == ""


def test_without_lark_cli_a_real_group_is_not_said_to_be_dissolved(world, chat):
    world.configure("[chats]\nauto = false")
    chat.write(status="active", chatId="oc_real", expiresAt=PAST)
    said = chat("timeout")
    assert "Dissolved" not in said.out and "lark-cli is not on PATH" in said.err


def test_a_chat_without_a_file_is_named_by_a_piped_list_and_has_no_deadline_once_closed(world, chat):
    asked = world.ask_people(to=(), expires="4h")
    listed = chat("list")
    assert (listed.out, f"Chat {asked.id} is active, and has no file to list: Drop it?" in listed.err) == (
        "",
        True,
    )
    chat("close", ID=asked.id)
    assert chat("history").out.splitlines()[1].split()[:4] == [asked.id, "expired", "local", "ended"]

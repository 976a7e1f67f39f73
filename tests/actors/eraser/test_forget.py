"""`cos forget` against a real daemon. Each secret repeats one piece, which is searched for in every byte."""

import contextlib
import json
import os
import select
import shlex
import signal
import sqlite3
import subprocess
import sys

import msgspec
import pytest

from cosd.actors.eraser import removal
from cosd.actors.eraser.record import record_file
from cosd.actors.runtime.actor import Request
from cosd.actors.runtime.event_store import EventStore
from cosd.actors.runtime.idempotency import IdempotencyKey, IdempotencyStore
from cosd.actors.runtime.projections import Projections
from cosd.protocol.events.room import RoundStarted
from cosd.protocol.operation import Caller, Role, parse
from cosd.protocol.ops.chief import Act
from cosd.protocol.ops.erasing import Forget, GetErasure
from cosd.protocol.ops.memory import Search
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.spool import Spool
from cosd.rules.room.rules import RoomRules
from cosd.system.home import PYTHON
from cosd.system.process import tree
from cosd.system.storage import rewriting
from cosd.system.storage.database import Reader, connect, write_outbox
from support.refusals import refused
from support.terminal import Terminal
from support.world import FAKE_ACP, eventually

PIECE = "Zq7zq"
KEY = 'sk-Zq7zq1Zq7zq"Zq7zq2-Zq7zq3Zq7zq'


def texts(world, **options):
    return [entry.text for entry in world.client.log(**options) if options or entry.kind != "event"]


def forget(world, **what):
    """As the command does it, without the time that a Python process takes to start."""
    daemon = world.daemon()
    begun = world.client.call(Forget(**what))
    eventually(lambda: not tree.is_alive(daemon))
    world.client.close()
    return world.client.call(GetErasure(begun.id))


def test_a_text_is_gone_from_every_byte_of_the_home_but_the_listed_files(world, holding):
    ada = world.invite("ada", 'read -r said; printf "%s\\n" "$said"')
    world.invite("big", 'read -r said; yes "$said $(printf %09000d 0)" | head -c 1200000')
    world.invite("bad", "cat >&2; exit 3")
    world.invite("acp", acp=FAKE_ACP)
    for member in ("ada", "big", "bad"):
        world.ask(f"@{member} {'x' * 180} {KEY} is the key")  # The ask about the failure cuts it short.
    sent = world.client.say(f"@acp ask curl -H {KEY}")
    world.client.answer(world.until(lambda room: len(room.asks) == 2).asks[0].code, f"no not {KEY}")
    world.replies(sent.task)
    assert world.client.call(Search("Zq7zq3Zq7zq")).hits
    (world.home.path / "history").write_text(f"\n# 2030-03-25\n+@ada {KEY}\n\n# 2030-03-25\n+/status\n")
    (world.home.path / "cosd.log.1").write_text(f"refused {KEY!r}\n")
    with (world.home.members / ada.id / "bridge.log").open("a") as log:
        log.write(json.dumps(json.dumps({"key": KEY})))
    backup = world.json("backup")["path"]
    (world.home.path / "notes.txt").write_text(KEY)
    before = world.client.call(GetStatus())
    bridge = world.bridge("ada")
    assert {"journal.db-wal", "search.db-wal", f"members/{ada.id}/result.json"} <= holding(PIECE)

    said = world.cos("forget", "--text", "-", input=f"\ufeff{KEY}\r\n").stdout

    assert holding(PIECE) == {os.path.relpath(backup, world.home.path), "notes.txt"}
    assert all(each in said for each in (backup, "notes.txt", "transcripts"))
    assert PIECE not in said
    assert texts(world)[:2] == [f"{'x' * 180} [forgotten] is the key"] * 2
    assert "owner forgot a text" in world.cos("log").stdout
    assert "+/status" in (world.home.path / "history").read_text()
    assert [task.status for task in world.client.call(GetStatus()).tasks] == [t.status for t in before.tasks]
    assert world.ask("@ada still here").text == "still here"
    assert world.bridge("ada") == bridge
    assert [hit.entry.text for hit in world.client.call(Search("still")).hits] == ["still here"] * 2
    assert world.json("backup")["events"]  # A backup verifies every checksum.
    assert "Nothing matches" in world.cos("forget", "--text", "-", input=KEY).stdout


def test_a_message_goes_with_its_copies_and_a_reply_with_its_overflow_file(world, holding):
    world.invite("ada", "cat")
    world.invite("bill", "grep -o 'ghp_[[:alnum:]]*'")
    world.invite("big", "yes Zq8''zq$(printf %0500d 0) | head -c 1200000")
    sent = world.client.say(f"@ada @bill use this:\n  {KEY}\nand ghp_{PIECE * 7}, thanks")
    world.replies(sent.task)
    reply = world.ask("@big go")
    assert "Removed" in world.cos("forget", sent.id).stdout
    assert holding(PIECE) == set()
    forget(world, message=reply.id, room="project")
    assert holding("Zq8zq") == set()
    assert texts(world) == ["[forgotten]"] * 3 + ["go", "[forgotten]"]
    assert f"forgot {sent.id} of project" in texts(world, everything=True)


def test_a_short_message_takes_no_other_message_with_it(world):
    lead, bill = world.join("lead"), world.invite("bill", "echo ok")
    world.client.say("@lead begin")
    lead.next_round()
    first, second = (lead.client.say("@bill ok") for _ in range(2))
    eventually(lambda: len(texts(world)) == 5)
    done = forget(world, message=first.id, room="project")
    assert "stay elsewhere" in done.consequences[-1]
    reports = [each for each in world.client.log() if each.kind == "report"]
    said = {each.id: each.text for each in world.client.log()}
    assert [said[each.id] for each in (first, second, *reports)] == ["[forgotten]", "ok", "[forgotten]", "ok"]
    assert json.loads((world.home.members / bill.id / "result.json").read_text())["text"] == "ok"


def test_open_work_with_the_text_ends_truthfully_and_other_work_goes_on(world, holding):
    gates = {name: world.gate(name) for name in ("ada", "bill")}
    for name, gate in gates.items():
        world.invite(name, f'read -r said; echo "$said"; {gate.wait}; echo "$said"')
    world.invite("acp", acp=FAKE_ACP)
    running, queued = (world.client.say(f"@ada {verb} {KEY}") for verb in ("use", "keep"))
    unrelated = world.client.say("@bill count")
    world.client.say(f"@acp ask curl {KEY}")
    approval = world.next_ask()
    for gate in gates.values():
        gate.reached()
    ended = world.bridge("ada")

    done = forget(world, secret=KEY)

    assert f"{running.id}, {queued.id}" in " ".join(done.consequences)
    assert not tree.is_alive(ended)
    with refused("ask-closed", "cos forget"):
        world.client.answer(approval.code, "yes")
    for sent in (running, queued):
        (reply,) = world.replies(sent.task)
        assert (reply.outcome, "cos forget" in reply.error) == ("cancelled", True)
    gates["bill"].open()
    assert world.replies(unrelated.task)[0].text == "count\ncount"
    assert holding(PIECE) == set()


def test_a_round_that_only_came_across_the_text_is_interrupted(world, holding):
    (world.project / "key").write_text(KEY)
    gate = world.gate()
    world.invite("bill", "cat")
    world.invite("ada", f'cos say "@bill $(cat key)"; {gate.wait}; cat key')
    world.client.say("@ada begin")
    gate.reached()
    world.until(lambda room: room.members[0].rounds and not room.members[0].round)
    forget(world, secret=KEY)
    assert (world.next_ask().kind, world.next_ask().member) == ("interrupted", "ada")
    assert holding(PIECE) == set()


def printed(world, member):
    """The files in which the member's bridge keeps the output of its running round."""
    return list((world.home.members / member.id).glob("output-*"))


def test_the_output_of_a_running_round_is_found_and_never_reaches_the_log(world, holding):
    (world.project / "key").write_text(KEY)
    gate = world.gate()
    members = [
        world.invite("out", "cat key; sleep 600"),
        world.invite("err", "cat key >&2; sleep 600"),
        world.invite("acp", acp=FAKE_ACP),
    ]
    world.invite("bill", f"echo harmless; {gate.wait}")
    world.client.say("@out @err @acp spell key")
    unrelated = world.client.say("@bill go")
    gate.reached()
    for member in members:
        eventually(lambda member=member: any(KEY in each.read_text() for each in printed(world, member)))

    done = forget(world, secret=KEY)

    ended = [each.split()[0] for each in done.consequences if "processes are ended" in each]
    assert (ended, len(done.consequences)) == (["out", "err", "acp"], 3)
    world.until(lambda room: [ask.kind for ask in room.asks] == ["interrupted"] * 3)
    assert "forgot a text" in texts(world, everything=True)
    assert holding(PIECE) == set()
    gate.open()
    assert world.replies(unrelated.task)[0].text == "harmless"
    assert printed(world, world.member("bill")) == []


def test_an_agent_s_stderr_does_not_come_back_in_the_error_of_a_later_round(world, holding):
    (world.project / "key").write_text(KEY)
    acp = world.invite("acp", acp=FAKE_ACP)
    world.ask("warn key")
    eventually(lambda: f"members/{acp.id}/bridge.log" in holding(PIECE))
    forget(world, secret=KEY)
    world.until(lambda room: room.members[0].presence == "down")
    assert world.ask("die").outcome != "done"
    assert holding(PIECE) == set()


def test_rounds_whose_output_cannot_be_seen_are_named_even_if_nothing_matches(world):
    gates = {name: world.gate(name) for name in ("old", "new")}
    members = {name: world.invite(name, gate.wait) for name, gate in gates.items()}
    program = world.join("program")
    world.client.say("@all go")
    program.next_round()
    for gate in gates.values():
        gate.reached()
    (kept,) = printed(world, members["old"])
    kept.unlink()  # A released bridge keeps no such file.
    said = world.cos("forget", "--text", "-", input=f"'{KEY}'").stdout
    assert all(each in said for each in ("Nothing matches", "running rounds: old, program.", "in quotes"))


def test_the_other_messages_that_change_are_named(world):
    other = world.new_client("other")
    for client in (world.client, other):
        world.invite("ada", "echo done", client=client)
    named = world.client.say("Please run the tests again")
    world.replies(named.task)
    longer, far = (each.say("First pull. Please run the tests again") for each in (world.client, other))
    world.replies(longer.task)
    other.wait(far.task, 30)
    for option, verb in (("--dry-run", "change"), ("--yes", "have changed")):
        said = world.cos("forget", named.id, option).stdout
        assert f"In project, these other messages {verb}: {longer.id}." in said
        assert f"In other, these other messages {verb}: {far.id}." in said


def test_a_key_in_place_of_an_id_is_not_printed_back(world):
    for words, status in (([KEY], 1), (["Bearer", KEY], 2)):
        said = world.cos("forget", *words, status=status).stderr
        assert PIECE not in said and "--text -" in said


def test_a_terminal_s_approval_is_closed_and_its_spool_stays_readable(world, holding):
    terminal, other = world.terminal(), world.terminal()
    terminal.types("deploy")
    verdict = terminal.wants(f"curl -H '{KEY}'")
    approval = world.next_ask()
    daemon = world.daemon()
    begun = world.client.call(Forget(secret=KEY))
    eventually(lambda: not tree.is_alive(daemon))
    other.replies(f"I used {KEY} there")
    assert Spool(str(world.home.path)).has(other.native)
    assert world.client.call(GetErasure(begun.id)).done
    with refused("ask-closed", "cos forget"):
        world.client.answer(approval.code, "yes")
    assert "allow" not in verdict()[1]
    other.until(lambda view: view.summary == "I used [forgotten] there")
    assert holding(PIECE) == set()


def test_an_action_that_waits_for_a_yes_is_dropped_and_a_chat_goes_on(world, holding):
    world.configure(
        '[agents.echo]\ncommand = "cat"\n[chief]\nagent = "echo"\n[chief.policy]\nreply = "ask"\n'
    )
    world.invite("ada", "cat")
    world.client.call(Act("reply", "ada", text=f"use {KEY}", env=dict(os.environ)))
    chat = world.ask_people(f"Is {KEY} still valid?", to=())
    confirmation, question = eventually(lambda: len(asks := world.client.asks()) == 2 and asks)
    forget(world, secret=KEY)
    with refused("ask-closed", "cos forget"):
        world.client.answer(confirmation.code, "yes")
    world.client.answer(question.code, "no")
    assert world.chat(chat.id, lambda view: view.response).question == "Is [forgotten] still valid?"
    assert (texts(world), holding(PIECE)) == ([], set())


def test_a_chat_file_that_would_bring_the_text_back_must_lose_it_first(world, holding):
    given = {"CHAT_ID": "c1", "CHAT_EXPIRES_AT": "2099-01-01T00:00:00Z", "CHAT_GROUP_NAME": "group"}
    given |= {"CHAT_MEMBERS": '["ou_a"]', "CHAT_CONTEXT": json.dumps({"key": KEY})}
    world.cos("chat", "create", env=os.environ | given)
    file = world.project / "workspace/chats/c1.json"
    with refused("conflict", str(file)):
        world.client.call(Forget(secret=KEY))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"context": {}}))
    forget(world, secret=KEY)
    assert world.chat("c1", folder=str(file.parent)).id == "c1"
    assert holding(PIECE) == set()


def test_a_member_whose_command_held_the_text_cannot_repeat_it(world, holding):
    world.invite("ada", f"echo '{KEY}'")
    world.ask("go")
    assert "ada's command loses the text" in forget(world, secret=KEY).consequences[-1]
    assert world.ask("again").text == "[forgotten]"
    assert holding(PIECE) == set()


def test_an_outbox_message_that_was_already_handled_is_still_known_to_its_receiver(world, holding):
    terminal = world.terminal()
    sent = world.client.say(f"use {KEY}")
    terminal.receives()
    daemon = world.daemon()
    world.client.call(Forget(secret=KEY))
    eventually(lambda: not tree.is_alive(daemon))
    # Put the message back, as if the daemon had been killed before the room had stored the answer.
    with contextlib.closing(Reader(world.home.journal)) as reader:
        rules = RoomRules(Projections(reader.projection_rows()).rooms["project"])
        state = rules.initial()
        replay = EventStore(reader, rules, state.address).replay(state)
        (handed,) = next(list(state.outbox.values()) for event in replay if isinstance(event, RoundStarted))
    with contextlib.closing(connect(world.home.journal)) as db:
        (stream,) = db.execute("SELECT id FROM streams WHERE address = ?", [state.address]).fetchone()
        write_outbox(db, stream, [(handed.id, None), (handed.id, msgspec.json.encode(handed))])
    removal.finish_pending(world.home, print)
    with contextlib.closing(Reader(world.home.journal)) as reader:
        (changed,) = (msgspec.json.decode(body) for body in reader.outbox(state.address))
        request = Request(parse(changed["op"], changed["args"]), Caller(Role.ACTOR, state.address), handed.id)
        assert IdempotencyStore(reader, handed.to).result_for(IdempotencyKey.of(request)) == b"null"
    assert sent.id in str(changed)
    assert holding(PIECE) == set()


def test_a_removal_that_the_disk_refuses_says_so_and_is_finished_by_a_later_start(
    world, holding, monkeypatch
):
    def full(path):
        raise sqlite3.OperationalError("database or disk is full")

    world.invite("ada", "cat")
    world.ask(f"use {KEY}")
    daemon = world.daemon()
    begun = world.client.call(Forget(secret=KEY))
    eventually(lambda: not tree.is_alive(daemon))
    monkeypatch.setattr(rewriting, "compact", full)
    removal.finish_pending(world.home, print)
    assert "not finished: database or disk is full" in record_file(world.home).read().error[1]
    assert world.client.call(GetErasure(begun.id)).done
    assert holding(PIECE) == set()


_DYING_DAEMON = """
import os, pydoc, sys
from cosd.actors.main import main
owner, _, name = sys.argv[1].rpartition(".")
setattr(pydoc.locate(owner), name, lambda *_, **__: os.kill(os.getpid(), 9))
main([])
"""


def test_a_daemon_that_is_killed_at_each_step_leaves_the_removal_to_the_next(world, holding):
    world.invite("ada", "cat")
    world.ask(f"use {KEY}")
    world.client.call(Search("use"))
    world.join("idle")
    world.client.say("@idle first")
    queued = world.client.say(f"@idle then {KEY}")
    daemon = world.daemon()
    begun = world.client.call(Forget(secret=KEY))
    eventually(lambda: not tree.is_alive(daemon))
    steps = [
        "cosd.system.storage.rewriting.RowEditor.change_results",
        "cosd.actors.eraser.removal._end_bridges",
        "cosd.system.storage.search_index.discard",
        "cosd.system.storage.rewriting.compact",
        "cosd.actors.bus.router.Bus.bind",
    ]
    for step in steps:
        assert holding(PIECE), step
        died = subprocess.run([sys.executable, "-P", "-c", _DYING_DAEMON, step], timeout=60)
        assert died.returncode == -signal.SIGKILL
    done = world.client.call(GetErasure(begun.id))
    assert (done.done, done.matches) == (True, begun.matches)
    assert holding(PIECE) == set()
    assert world.replies(queued.task)[0].outcome == "cancelled"
    assert texts(world, everything=True).count("forgot a text") == 1
    assert record_file(world.home).read().to_settle == {}


def test_what_cannot_be_removed_safely_is_refused_and_changes_nothing(world):
    world.invite("reviewer", "cat")
    sent = world.client.say("MessageSent outcome reviewer, in a longer text")
    world.replies(sent.task)
    daemon, log = world.daemon(), texts(world)
    for text in (
        "reviewer",
        "MessageSent",
        "outcome",
        "message",
        str(world.project),
        world.member("reviewer").id,
    ):
        with refused("conflict", "Nothing was removed. The text is part of a name"):
            world.client.call(Forget(secret=text))
    for text in ("", " \n", "ok", "forgotten"):
        with refused("invalid", "nothing was removed"):
            world.client.call(Forget(secret=text))
    for message in ("m1", "m9999", "12"):
        with refused("not-found", "no message"):
            world.client.call(Forget(message, "project"))
    assert "stdin" in world.cos("forget", "--text", KEY, status=2).stderr
    with contextlib.closing(sqlite3.connect(world.home.journal, isolation_level=None)) as db:
        assert (world.daemon(), texts(world)) == (daemon, log)
        db.execute("UPDATE events SET body = CAST(replace(body, 'longer', 'lOnger') AS BLOB)")
    with refused("conflict", "would not load"):
        world.client.call(Forget(secret="lOnger text"))


def test_a_message_that_is_just_a_path_is_forgotten_and_the_path_stays(world):
    world.invite("ada", "pwd")
    sent = world.client.say(str(world.project))
    world.replies(sent.task)
    forget(world, message=sent.id, room="project")
    assert texts(world)[0] == "[forgotten]"
    assert world.ask("where").text == str(world.project)


def test_only_the_owner_may_remove_and_no_trace_shows_the_text(world):
    world.invite("ada", 'cos forget "$COSD_MESSAGE" 2>&1; cos prune --older-than 0s --yes 2>&1; true')
    assert world.ask("try it").text.count("Only the owner may call eraser.") == 2
    assert world.terminal().cos("forget", "m2", status=1)["error"]["code"] == "forbidden"
    trace = world.spawn("trace", "--json")
    eventually(
        lambda: (
            world.client.call(Forget(secret=KEY, dry_run=True))
            and select.select([trace.stdout], [], [], 0.2)[0]
        )
    )
    world.client.call(Forget(secret=KEY, dry_run=True))
    line = next(line for line in trace.stdout if '"secret"' in line)
    assert PIECE not in line


@pytest.mark.parametrize("answer", ["n", "y"])
def test_on_a_terminal_it_shows_the_matches_and_asks_even_if_stdin_is_a_pipe(world, holding, answer):
    world.invite("ada", "cat")
    world.ask(f"use {KEY}")
    (world.folder / "key").write_text(KEY)
    piped = f"cat {world.folder / 'key'} | {shlex.join(PYTHON)} forget --text -"
    with Terminal("-c", piped, program=("sh",)) as shell:
        shell.shows("Found 3 matches, in 2 events (room project) and 1 file.", "[y/N]")
        shell.type(f"{answer}\r")
        assert shell.exit_status() == (answer == "n")
    assert bool(holding(PIECE)) == (answer == "n")


def test_a_running_repl_no_longer_recalls_the_text(world, holding):
    world.invite("ada", "echo noted")
    with Terminal() as repl:
        repl.shows("project>")
        repl.type(f"use {KEY}\r")
        repl.shows("noted")
        repl.type("/forget --text -\r")
        repl.shows("It is not shown.")
        repl.type(f"{KEY}\r\x04")
        repl.shows("[y/N]")
        repl.type("y\r")
        repl.shows("revoke it.")

        def recalled():
            repl.press("\x1b[A")  # The prompt ignores this key until it has loaded the history.
            repl.read(0.1)
            return "project> use [forgotten]" in repl.text

        eventually(recalled)
    assert holding(PIECE) == set()


def test_an_open_prompt_drops_what_another_shell_forgets_and_keeps_the_half_typed_line(world, holding):
    world.invite("ada", "echo noted")
    with Terminal() as repl:
        repl.shows("project>")
        repl.type(f"use {KEY}\r")
        repl.shows("noted")
        repl.type("half typed")
        repl.shows("project> half typed")
        repl.press("\x1b[A")
        repl.shows(f"project> use {KEY}")
        daemon = world.daemon()
        world.client.call(Forget(secret=KEY))  # The REPL starts the next daemon, and gets its progress.
        eventually(lambda: not tree.is_alive(daemon))
        repl.shows("owner forgot a text", "project> half typed")
        assert "Rewriting the journal." in [line.strip() for line in repl.text.splitlines()]
        assert repl.text.count("project>") == 1

        def recalled():
            repl.press("\x1b[A")
            repl.read(0.1)
            return "project> use [forgotten]" in repl.text

        eventually(recalled)
    assert holding(PIECE) == set()


def test_no_command_shows_a_member_the_tool_call_of_another(world):
    world.invite("acp", acp=FAKE_ACP)
    reads = ["log acp", "log --all", "status --json", "export --all", "sessions --json", "search curl --json"]
    world.invite("spy", "; ".join(f"cos {each}" for each in reads) + "; true")
    world.client.say("@acp ask curl -H Zq7zq")
    world.next_ask()
    seen = world.ask("@spy look").text.replace("ask curl -H Zq7zq", "")
    assert "acp wants to run: (hidden)" in seen
    assert PIECE not in seen


def test_the_prompts_history_does_not_keep_a_forget_that_names_the_secret(world):
    world.invite("ada", "echo noted")
    with Terminal() as repl:
        repl.shows("project>")
        repl.type("hello\r")
        repl.shows("noted")
        repl.type("/forget --text mistyped-secret\r")
        repl.shows("shell history")
    history = (world.home.path / "history").read_text()
    assert "hello" in history and "mistyped-secret" not in history

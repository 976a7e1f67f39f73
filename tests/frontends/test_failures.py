"""Failures and decisions, as the owner meets them on the command line."""

from cosd.protocol.ops.helping import AskOwner
from cosd.protocol.values import Question
from support.world import PATIENCE

FAILS_UNTIL_MENDED = "test -e mended && echo passed || { echo 'no such table' >&2; exit 3; }"


def needs_the_owner(world):
    """The asks' codes, as each of the three commands shows them."""
    codes = [ask["code"] for ask in world.json("inbox")]
    (digest,) = world.json("digest")
    for command, room in {"status": world.json("status"), "digest": digest["status"]}.items():
        assert [ask["code"] for ask in room["asks"]] == codes
        shown = world.cos(command).stdout
        assert all(code in shown for code in codes)
    assert ("needs you" in world.cos("status").stdout) == bool(codes)
    return codes


def test_a_command_that_exits_3_is_an_ask_that_survives_a_crash_and_can_be_retried(world):
    world.invite("tests", FAILS_UNTIL_MENDED)
    assert "status 3" in world.cos("say", "--wait", "Run the suite", status=1).stderr
    world.kill_daemon()
    world.cos("wait", 1, status=1)
    (code,) = needs_the_owner(world)
    assert "no such table" in world.cos("inbox").stdout

    world.cos("answer", code, "retry")
    world.cos("wait", 1, status=1)
    (again,) = needs_the_owner(world)
    (world.project / "mended").touch()
    world.cos("answer", again, "retry")
    assert world.cos("wait", 1).stdout.endswith("passed\n")
    assert (needs_the_owner(world), world.json("tasks")["tasks"][0]["status"]) == ([], "done")


def test_failed_work_can_be_given_to_another_member_or_dismissed(world):
    world.invite("tests", FAILS_UNTIL_MENDED)
    world.invite("ada", "cat")
    for text in ("first", "second"):
        world.cos("say", "--wait", text, status=1)
    first, second = needs_the_owner(world)
    world.cos("answer", first, "give", "ada")
    world.cos("answer", second, "dismiss")
    assert world.cos("wait", 1).stdout.endswith("first\n")
    assert [task["status"] for task in world.json("tasks")["tasks"]] == ["done", "failed"]
    assert needs_the_owner(world) == []


def test_a_search_finds_a_decision_by_its_question(world):
    ada = world.join("ada")
    world.client.say("price the cart")
    turn = ada.next_round(PATIENCE)
    card = ada.client.call(AskOwner((Question("Should halves be rounded up or down?"),)))
    turn.reply("I have asked.")
    world.cos("answer", card.code, "towards zero")
    found = world.cos("search", "halves", "zero").stdout
    assert "rounded up or down" in found and "towards zero" in found

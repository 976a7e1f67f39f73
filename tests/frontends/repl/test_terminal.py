"""The REPL, and the commands that take keys."""

from cosd.protocol.ops.messages import Cancel
from support.terminal import Terminal
from support.world import FAKE_ACP, eventually


def test_the_timeline_leaves_a_half_typed_line_alone_and_one_key_answers(world):
    world.invite("ada", acp=FAKE_ACP)
    with Terminal() as repl:
        repl.shows("project>", "idle: ada")
        repl.type("say half a tho")
        repl.shows("project> say half a tho")
        sent = world.client.say("ask make install")
        repl.shows("wants to run: make install", "^Y yes", "ada needs you", "project> say half a tho")
        first = world.next_ask()
        world.invite("bill", acp=FAKE_ACP)
        world.client.say("@bill ask rm -r build")
        repl.shows("approval from bill waits its turn", "(1 of 2) ada")
        assert "wants to run: rm" not in repl.text, "the last card is the one that the key answers"

        def pressed():
            repl.type("\x19")
            repl.read(0.1)
            return first not in world.client.asks()

        eventually(pressed)
        repl.shows("│ bill wants to run: rm -r build")
        assert world.replies(sent.task)[0].text == "got id-allow_once"
        repl.shows("allowed-once", "idle: ada")
        repl.type("ught\r")
        repl.shows("│ half a thought")
        repl.type("\x04")
        assert repl.exit_status() == 0


def test_an_approval_comes_before_an_older_failure_and_one_key_retries_that(world):
    world.invite("ada", acp=FAKE_ACP)
    world.invite("tests", "test -e mended && echo passed || exit 3")
    failed = world.client.say("@tests run")
    with Terminal() as repl:
        repl.shows("^Y retry  ^N dismiss")
        (world.project / "mended").touch()
        sent = world.client.say("ask make install")
        repl.shows("^Y yes", "(1 of 2) ada wants")

        def pressed():
            repl.type("\x19")
            repl.read(0.1)
            return not world.client.asks()

        eventually(pressed)
    assert world.replies(sent.task)[0].text == "got id-allow_once"
    assert world.replies(failed.task)[-1].text == "passed"


def test_completion_multi_line_input_markdown_commands_and_history(world):
    world.invite("ada", "cat")
    world.invite("bill", "cat", role="reviewer")
    with Terminal() as repl:
        repl.shows("project>")
        repl.type("@b")
        repl.shows("reviewer")
        repl.type("\t")
        repl.shows("project> @bill")
        repl.type("**bold** <tag>\\\r- second\x1b\r- third\r")
        repl.shows("bill → owner", "│ bold <tag>", "• second", "• third")
        assert next(world.client.log()).text == "**bold** <tag>\n- second\n- third"
        repl.type("/stat")
        repl.shows("Show who works on what")
        repl.type("\t")
        repl.shows("project> /status")
        repl.type("\r")
        repl.shows("MEMBER", "bill reviewer")
        eventually(repl.reads_keys)
        repl.type("@nobody a long message\r")
        repl.shows('No member is called "nobody"', "project> @nobody a long message")
    with Terminal() as again:
        again.shows("• third", "project>")
        again.type("\x1b[A\x1b[A")
        again.shows("project> /status")


def test_it_shows_who_is_working_and_no_control_character_of_theirs(world):
    world.invite("ada", acp=FAKE_ACP)
    with Terminal() as repl:
        repl.shows("project>")
        repl.type("escape\rwait\r")
        repl.shows(r"a\x1b]0;owned\x07b", "ada working: task 2", "│ so far")
        assert not any(bad.encode() in repl.raw for bad in ("\x1b]0;", "\x1b[2J", "\x9b", "\u202e"))
        world.kill_daemon()
        repl.type("/cancel ada\r")
        repl.shows("Cancelled ada's round", "idle: ada")


def test_a_second_esc_or_ctrl_c_interrupts_the_one_member_that_works_and_no_other_key_does(world):
    for name in ("ada", "bill"):
        world.invite(name, acp=FAKE_ACP)
    with Terminal() as repl:
        repl.shows("project>")
        repl.type("/help\r")
        repl.shows("Plain text goes", "Esc Esc", "Leaves. The members work on.", "idle: ada")
        task = world.client.say("@ada wait").task
        repl.shows("Esc twice interrupts ada", "│ so far")
        repl.type("@")
        repl.shows("everyone")
        repl.type("\x1b")
        eventually(lambda: repl.read(0.1) is not None and "everyone" not in repl.text)
        assert "again to interrupt" not in repl.text, "that Esc only closed the menu"
        repl.type("\x7f\x1b")
        repl.shows("Press Esc again to interrupt ada")
        repl.type("\x1bz\x1bz\x1bb\x05 draft")
        repl.shows("draft", "Esc twice interrupts ada")
        assert "to stop" not in repl.text, "an Alt key is no Esc"

        world.client.say("@bill wait")
        repl.shows("/cancel NAME interrupts a member")
        repl.type("\x1b")
        repl.shows("Several members are working")
        world.client.call(Cancel("bill"))
        repl.shows("idle: bill")
        repl.type("\x1b")
        repl.shows("Press Esc again to interrupt ada")
        repl.type("\x1b")
        repl.shows("Asked ada to stop.", "idle: ada", "draft")
        assert world.replies(task)[-1].outcome == "cancelled"

        task = world.client.say("@bill wait").task
        repl.shows("Esc twice interrupts bill")
        repl.type("\x15\x03\x03")
        assert world.replies(task)[-1].outcome == "cancelled"


def test_without_a_terminal_it_runs_the_lines_of_stdin(world):
    shown = world.cos(input="/invite ada --command cat\n//etc/hosts is a file\n/wait 1\n").stdout
    assert shown.endswith("\n/etc/hosts is a file\n")


def test_the_inbox_takes_one_key_for_each_ask(world):
    for name in ("ada", "bill"):
        world.invite(name, acp=FAKE_ACP)
    first = world.client.say("@ada ask make")
    world.next_ask()
    second = world.client.say("@bill ask make clean")
    world.until(lambda room: len(room.asks) == 2)
    with Terminal("inbox") as inbox:
        inbox.shows("[a] always", "[r] no, with a reason")
        eventually(inbox.reads_keys)
        inbox.type("a")
        inbox.shows("allowed-always", "wants to run: make clean")
        eventually(inbox.reads_keys)
        inbox.type("r")
        inbox.shows("Why not?")
        inbox.type("say keep the cache\r")
        assert inbox.exit_status() == 0
    assert world.replies(first.task)[0].text == "got id-allow_always"
    assert world.replies(second.task)[0].text == "keep the cache"


def test_waiting_on_a_terminal_offers_the_keys_and_notices_an_answer_from_elsewhere(world):
    world.invite("ada", acp=FAKE_ACP)
    with Terminal("say", "--wait", "ask make") as waiting:
        waiting.shows("[y] yes")
        world.client.answer(world.next_ask().code, "yes")
        waiting.shows("closed elsewhere", "got id-allow_once")
        assert waiting.exit_status() == 0


def test_two_apostrophes_in_a_command_are_no_quotes(world):
    assert "Goal: don't break what's there" in world.cos(input="/goal don't break what's there\n").stdout

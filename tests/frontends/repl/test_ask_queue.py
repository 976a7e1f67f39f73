"""Which ask a key answers."""

from cosd.frontends.repl.ask_queue import NOTICING_SECONDS, AskQueue
from cosd.protocol.values import Ask, AskKind


def ask(code, options=("yes", "no"), topic=""):
    return Ask(code, AskKind.APPROVAL, code, options, options, "shop", "ada", "", 0, topic=topic)


OLD, NEW, FAILURE = ask("a1"), ask("a2"), ask("a3", ("retry", "dismiss"), "failure")


def queue_of(*asks):
    cards = []
    queue = AskQueue(cards.append, lambda waiting: None)
    queue.update(asks, (), 0)
    return queue, cards


def test_an_ask_that_arrives_just_before_the_key_changes_nothing():
    queue, cards = queue_of(OLD)
    queue.update((NEW, OLD), (), 10)
    assert queue.take(10) == OLD and cards == [OLD]
    queue.update((NEW,), (), 11)
    assert queue.take(11.1) is None
    assert queue.take(12) == NEW and cards == [OLD, NEW]


def test_an_ask_that_takes_the_place_of_an_unanswered_one_must_be_noticed_first():
    for first, changes in ((FAILURE, [(FAILURE, NEW)]), (OLD, [(NEW,)]), (OLD, [(), (NEW,)])):
        queue, cards = queue_of(first)
        for now_open in changes:
            queue.update(now_open, (), 10)
        assert queue.take(11) is None
        assert queue.take(10 + NOTICING_SECONDS) == NEW == cards[-1]


def test_after_a_command_that_may_have_printed_other_cards_a_key_first_shows_its_own():
    queue, cards = queue_of(OLD, NEW)
    queue.note_command(5)
    assert queue.take(10) is None and cards == [OLD, OLD]
    assert queue.take(11) == OLD


def test_an_ask_that_no_key_answers_hides_no_other():
    question, another = ask("a4", ()), ask("a5", ())
    queue, cards = queue_of(question, another)
    queue.update((question, another, NEW), (), 10)
    assert cards == [question, another, NEW] and queue.take(11) == NEW

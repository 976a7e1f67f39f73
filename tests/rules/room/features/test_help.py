import pytest

from cosd.protocol.ops.control import Pause, Resume, SetGoal
from cosd.protocol.ops.helping import AskBack, ReplyToHelp
from cosd.protocol.ops.internal import FindMention
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import Remove
from cosd.protocol.views import Place
from cosd.rules import help_broker
from cosd.rules.room.features.help import targets
from support.refusals import refused


@pytest.fixture
def lib(room):
    room.say("begin")
    other = room.neighbour("lib", "lee", "max")
    yield other
    other.check_replay()
    room.streams.broker.check_replay()


def states(room):
    return [(view.state, view.overdue) for view in help_broker.views(room.streams.broker.state)]


def test_a_question_back_an_answer_a_reply_and_a_follow_up(room, lib):
    ada, max_ = room.member("ada"), lib.member("max")
    thread = ada.seeks_help("How do I page?", "lib", member="max").help
    ada.finishes()
    assert (ada.view.waits_for, room.tasks, states(room)) == (
        ("room lib",),
        {1: "running"},
        [("running", False)],
    )
    max_.does(AskBack("Which version?"))
    max_.finishes("this is not sent")
    assert (ada.texts, states(room)) == (["Which version?"], [("asking", False)])
    ada.seeks_help("Two.", help=thread)
    ada.finishes()
    max_.does(ReplyToHelp("Pass the cursor.", note="See paging.md"))
    with refused("conflict", "already responded"):
        max_.does(ReplyToHelp("And another thing."))
    max_.finishes("nor is this")
    assert (ada.texts, "> See paging.md" in ada.prompt) == (["Pass the cursor."], True)
    ada.seeks_help("And backwards?", help=thread)
    ada.finishes()
    max_.finishes("The final text.")
    assert (ada.texts, lib.tasks, states(room)) == (["The final text."], {1: "done"}, [("replied", False)])


def test_a_room_that_the_owner_never_mentioned_needs_one_go_ahead(room, lib):
    ada = room.member("ada")
    assert ada.seeks_help("How?", "lib", mentioned=False).status == "pending-confirm"
    assert (room.asks[0].kind, states(room)) == ("help-go-ahead", [])
    room.answer("yes")
    assert lib.member("lee").texts == ["How?"]
    assert ada.seeks_help("And this?", "lib", mentioned=False).status == "sent"


def test_no_go_ahead_within_ten_minutes_means_no_thread(room, lib):
    ada = room.member("ada")
    ada.seeks_help("How?", "lib", mentioned=False)
    ada.finishes()
    room.advance(600)
    assert (room.asks, states(room), lib.tasks) == ((), [], {})
    assert "No help will come" in ada.texts[0]


@pytest.mark.parametrize(
    ("goal", "mentioned"),
    [("ask lib.", True), ("问一下lib吧", True), ("the library", False), ("lib-2", False)],
)
def test_a_mention_is_the_whole_name(room, goal, mentioned):
    room.do(SetGoal(goal))
    assert room.read(FindMention(("lib",))) is mentioned


def test_an_ambiguous_or_unknown_name_lists_the_candidates(room):
    places = [Place("api-2", "/a/api", "b"), Place("api-3", "/b/api", "c")]
    with refused("invalid", "api-2 (/a/api), api-3 (/b/api)"):
        targets.find_target(room.state, "api", places)
    with refused("not-found", "To ask: api-2"):
        targets.find_target(room.state, "ap", places)


def test_two_rooms_that_ask_each_other_in_a_loop_are_held_at_the_hop_limit(room, lib):
    rooms, asked = [(room, "ada", "lib"), (lib, "lee", "demo")], 0
    for each in (room, lib):
        each.set(hop_limit=6)
    while not (room.asks or lib.asks):
        here, name, there = rooms[asked % 2]
        member = here.member(name)
        while member.letters[-1].kind == "help-reply":
            member.finishes()
        member.seeks_help("you do it", there)
        member.finishes()
        asked += 1
        assert asked <= 6
    assert all("hop limit of 6" in ask.text for ask in room.asks + lib.asks)
    assert asked == 6


def test_the_helping_rooms_holds_apply(room, lib):
    lib.do(Pause())
    room.member("ada").seeks_help("How?", "lib")
    assert (lib.member("lee").texts, states(room)) == ([], [("queued", False)])
    lib.do(Resume())
    assert lib.member("lee").texts == ["How?"]


@pytest.mark.parametrize("how", ["cancelled", "dismissed", "No member is called"])
def test_a_request_that_cannot_be_answered_fails_the_thread_and_the_asker_is_told(room, lib, how):
    ada = room.member("ada")
    lib.set(paused=how == "dismissed")
    ada.seeks_help("How?", "lib", member="nobody" if how.startswith("No") else None)
    ada.finishes()
    if how == "dismissed":
        lib.answer("no")
    elif how == "cancelled":
        lib.do(Cancel("lee"))
        lib.member("lee").finishes(outcome="cancelled")
    assert (states(room), how in ada.texts[0], "It failed." in ada.prompt) == (
        [("failed", False)],
        True,
        True,
    )


def test_an_overdue_thread_is_flagged_and_never_cancelled(room, lib):
    room.member("ada").seeks_help("How?", "lib")
    room.member("ada").finishes()
    room.advance(30 * 60)
    assert ([ask.kind for ask in room.asks], states(room)) == (["help-overdue"], [("running", True)])
    room.answer("yes")
    room.advance(30 * 60)
    room.advance(86_400)
    assert len(room.asks) == 1
    lib.member("lee").finishes("At last.")
    assert (room.asks, room.member("ada").texts) == ((), ["At last."])


def test_a_room_chooses_when_a_thread_is_overdue(room, lib):
    room.set(help_reminder_minutes=10)
    room.member("ada").seeks_help("How?", "lib")
    room.advance(599)
    assert room.asks == ()
    room.advance(1)
    assert [ask.kind for ask in room.asks] == ["help-overdue"]


def test_removing_the_asker_stops_the_helper(room, lib):
    room.say("@bill begin")
    room.member("bill").seeks_help("How?", "lib")
    room.do(Remove("bill"))
    assert (lib.member("lee").orders.cancel, states(room)) == (True, [("failed", False)])

import pytest

from cosd.protocol import offers
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.offers import AgentSettings, ChangedOption, OfferedValue
from cosd.protocol.ops.bridges import ConfirmSettings, KeepGrant, KeepSettings, ReportAgent
from cosd.protocol.ops.roster import Reset, Update
from cosd.protocol.values import Cause, Usage
from support.refusals import refused

MODES = tuple(map(OfferedValue, ("plan", "default", "acceptEdits")))


@pytest.fixture
def ada(room):
    ada = room.member("ada")
    models = (OfferedValue("m1", "The First"),)
    ada.bridge_says(ReportAgent(modes=MODES, models=models, in_force=AgentSettings("m1", None, "default")))
    ada.bridge_says(ConfirmSettings(0))
    ada.attaches()
    return ada


def confirm(member, **more):
    member.bridge_says(ConfirmSettings(member.orders.settings.revision, **more))


def grant(room, member, answer="always", title="make", **what):
    member.wants(title)
    room.answer(answer)
    member.bridge_says(KeepGrant("1", member.orders.settings.revision, "For this session", title, **what))


def test_a_value_is_checked_against_the_offer(room, ada):
    view = room.do(Update("ada", model="the first", mode=" ACCEPTedits "))
    assert (view.model, view.mode, view.settings_due) == ("m1", "acceptEdits", "soon")
    with refused("invalid", "Choose from: plan, default, acceptEdits"):
        room.do(Update("ada", mode="acceptedit"))
    with refused("invalid", "offers no choice of effort"):
        room.do(Update("ada", effort="high"))
    with refused("invalid", "one line"):
        room.do(Update("ada", model="a\x1b[2Jb"))


def test_no_round_starts_until_the_bridge_has_confirmed_a_change(room, ada):
    room.do(Update("ada", model="m2"))
    room.do(Update("ada", model="m3"))
    room.say("@ada go")
    ada.bridge_says(ConfirmSettings(1, refused={"model": 'has no model "m2"'}))
    assert (ada.view.model, ada.view.refusal, ada.texts) == ("m3", "", [])
    confirm(ada, refused={"model": 'has no model "m3"'})
    assert (ada.view.model, ada.texts) == (None, [])
    confirm(ada)
    assert ada.texts == ["go"] and ada.state.epoch == 1


def test_a_bridge_that_cannot_adjust_is_relaunched_after_its_round(room):
    bill = room.member("bill")
    room.say("@bill go")
    assert room.do(Update("bill", mode="plan")).settings_due == "next-round"
    assert bill.orders.settings is None
    bill.finishes()
    assert bill.state.epoch == 2


def test_a_launch_that_fails_with_a_value_that_was_corrected_since_fails_no_message(room):
    bill = room.member("bill")
    room.launches_work = False
    room.do(Update("bill", mode="acceptedit"))
    bill.ends(Cause.STOPPED, "it was stopped")
    sent = [room.say("@bill one"), room.say("@bill two")]
    room.do(Update("bill", mode="acceptEdits"))
    bill.ends(Cause.FAILED, 'It has no mode "acceptedit".')
    bill.attaches()
    assert [room.endings(each.id) for each in sent] == [[], []]
    assert bill.texts == ["one"] and not room.asks


def test_an_unlisted_model_is_kept_once_it_has_answered(room, ada):
    room.do(Update("ada", model="m2"))
    confirm(ada)
    room.say("@ada one")
    ada.fails("Something else broke.")
    room.say("@ada two")
    ada.finishes("fine", usage=Usage(1, 1))
    sent = room.say("@ada three")
    ada.fails("The model m2 was not found.")
    assert ada.view.model == "m2" and room.endings(sent.id) == [("ada", "failed")]


def test_only_an_answer_of_the_owners_makes_a_grant(room, ada):
    room.say("@ada go")
    with refused("forbidden", "no such answer"):
        ada.bridge_says(KeepGrant("1", 0, "Yes", "make", mode="acceptEdits"))
    for answer, what in (("no", {"mode": "acceptEdits"}), ("yes", {"digest": "d"})):
        with refused("forbidden", "no such answer"):
            grant(room, ada, answer, **what)
    ada.finishes()
    room.say("@bill go")
    room.member("bill").sends("ada", "/mode acceptEdits")
    with refused("forbidden", "command of the owner's"):
        ada.bridge_says(KeepSettings(0, AgentSettings(mode="acceptEdits")))
    with refused("forbidden", "command of the owner's"):
        ada.bridge_says(KeepSettings(0, AgentSettings(), (ChangedOption("all", "on"),)))


def test_a_mode_that_is_a_url_is_chosen_and_listed_by_its_fragment(room, ada):
    ada.bridge_says(ReportAgent(modes=(OfferedValue("https://a.example/modes#plan"),)))
    assert room.do(Update("ada", mode="PLAN")).mode == "https://a.example/modes#plan"
    with refused("invalid", "Choose from: plan"):
        room.do(Update("ada", mode="reckless"))


def test_a_mode_ends_the_options_that_may_allow_more_and_nothing_switches_one_on(room, ada):
    room.say("@ada /options")
    options = (ChangedOption("all", "on"), ChangedOption("net", "off"), ChangedOption("fast", "on", False))
    ada.bridge_says(KeepSettings(0, AgentSettings(), options, "/options"))
    assert ada.orders.settings.options == {"all": "on", "net": "off", "fast": "on"}
    room.do(Update("ada", mode="acceptEdits"))
    assert ada.orders.settings.options == {"net": "off", "fast": "on"}
    room.do(Update("ada", revoke=("all",)))
    assert ada.orders.settings.options == {"net": "off"}
    assert room.do(Update("ada", revoke=("g2",))).grants == ()


def test_an_answer_does_not_override_a_later_choice(room, ada):
    room.say("@ada go")
    ada.wants("edit")
    room.answer("always")
    room.do(Update("ada", mode="plan"))
    ada.bridge_says(KeepGrant("1", 0, "All edits", "edit", mode="acceptEdits"))
    assert ada.view.grants == ()


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (Update("ada", mode="acceptEdits"), ["g1"]),
        (Update("ada", mode="plan"), []),
        (Update("ada", mode=""), []),
        (Update("ada", model="m1"), ["g1", "g2"]),
        (Update("ada", revoke=("G1",)), ["g2"]),
        (Update("ada", revoke=("all",)), []),
    ],
)
def test_what_ends_a_grant(room, ada, change, left):
    room.say("@ada go")
    grant(room, ada, digest="d")
    grant(room, ada, title="edit", mode="acceptEdits")
    ada.finishes()
    room.do(change)
    assert [each.id for each in ada.view.grants] == left
    assert ada.state.epoch == (1 if "g1" in left else 2), "only a new process has forgotten an `always`"


def test_a_reset_ends_the_grants_and_keeps_the_chosen_settings(room, ada):
    room.do(Update("ada", mode="plan"))
    confirm(ada)
    room.say("@ada go")
    grant(room, ada, digest="d")
    grant(room, ada, "yes", "Approve the plan", mode="default")
    room.do(Reset("ada"))
    order = ada.orders.settings
    assert (order.allowed, order.granted_mode, order.chosen.mode) == ((), None, "plan")


def test_the_grants_are_bounded_and_an_unknown_one_is_named(room, ada):
    room.say("@ada go")
    grant(room, ada, title="edit", mode="acceptEdits")
    for number in range(offers.GRANTS):
        ada.bridge_says(KeepGrant("1", 0, "Always", "make", digest=str(number)))
    assert [each.id for each in ada.view.grants[:2]] == ["g1", "g3"]
    with refused("not-found", 'no grant "g2"'):
        room.do(Update("ada", revoke=("g2",)))


def test_a_mode_is_narrower_only_if_that_is_known():
    claude = built_in("claude")
    assert offers.is_narrower(claude, "default", "auto") and offers.is_narrower(None, "plan", "other")
    assert not (offers.is_narrower(claude, "auto", "default") or offers.is_narrower(None, "default", "auto"))

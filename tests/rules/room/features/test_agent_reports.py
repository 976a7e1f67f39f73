from cosd.protocol.offers import AgentCommand, AgentOffer, AgentSettings, OfferedValue
from cosd.protocol.ops.bridges import ReportAgent
from cosd.protocol.ops.roster import GetMember
from cosd.protocol.values import ContextUse
from support.refusals import refused

MODES = (OfferedValue("careful"), OfferedValue("bold"))
COMMANDS = (AgentCommand("compact", "Summarize the conversation", "what to keep"),)


def test_an_offer_is_merged_from_its_parts_and_outlasts_parking_and_a_restart(room):
    ada = room.member("ada")
    ada.bridge_says(ReportAgent(modes=MODES, images=True, in_force=AgentSettings(mode="careful")))
    ada.bridge_says(ReportAgent(commands=COMMANDS))
    room.advance(3600)
    room.restart()
    view = room.read(GetMember("ada"))
    assert view.state_reason == "parked"
    assert (view.offer, view.in_force.mode) == (AgentOffer(COMMANDS, MODES, images=True), "careful")
    assert room.status.members[0].offer is None


def test_neither_a_repeat_nor_the_context_use_in_mid_round_is_journaled(room):
    ada = room.member("ada")
    report = ReportAgent(COMMANDS, MODES, in_force=AgentSettings(mode="bold"))
    ada.bridge_says(report)
    room.say("@ada go")
    version = room.state.version
    ada.bridge_says(report)
    ada.bridge_says(ReportAgent(context=ContextUse(10, 100)))
    assert room.state.version == version
    ada.finishes("done", context=ContextUse(20, 100))
    assert ada.view.context == ContextUse(20, 100)
    ada.bridge_says(ReportAgent(context=ContextUse()))
    assert ada.view.context is None


def test_a_list_past_the_limit_is_refused(room):
    with refused("too-large", "The list of commands"):
        room.member("ada").bridge_says(ReportAgent(COMMANDS * 2000))

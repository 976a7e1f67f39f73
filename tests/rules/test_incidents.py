"""Each thing that is set aside has one ask, however often it is reported."""

import pytest

from cosd.protocol.events.incidents import IncidentAnswered
from cosd.protocol.incidents import ACTOR, LOAD, Incident
from cosd.protocol.ops.messages import Answer
from cosd.protocol.ops.supervision import ReportIncident, ResolveIncident
from cosd.rules.incidents import IncidentRules
from support.refusals import refused
from support.streams import DAEMON, Simulated, Streams

ROOM = Incident("room/shop", LOAD)
MESSAGE = Incident("room/shop", "7:member.launch:member/mem_1")


@pytest.fixture
def incidents():
    return Simulated(IncidentRules(), Streams())


def report(incidents, incident):
    incidents.do(ReportIncident(incident, "It failed."), DAEMON)
    return next(ask for ask in incidents.state.asks.values() if ask.subject == incident.subject)


def test_a_second_report_raises_no_second_ask_and_the_end_of_a_failure_closes_only_its_own(incidents):
    first, other = report(incidents, ROOM), report(incidents, MESSAGE)
    assert report(incidents, ROOM) == first and (first.room, first.kind) == ("shop", "stuck")
    incidents.do(ResolveIncident(ROOM), DAEMON)
    assert list(incidents.state.asks.values()) == [other]
    with refused("ask-closed", "it works again"):
        incidents.do(Answer(first.code, "retry"))


def test_yes_tries_again_and_no_dismisses(incidents):
    assert incidents.do(Answer(report(incidents, MESSAGE).code, "yes")).ending == "retrying"
    incidents.do(Answer(report(incidents, MESSAGE).code, "no"))
    assert incidents.events(IncidentAnswered) == [IncidentAnswered(MESSAGE, retry) for retry in (True, False)]
    with refused("invalid", "Answers: dismiss"):
        incidents.do(Answer(report(incidents, Incident("effects", ACTOR)).code, "retry"))

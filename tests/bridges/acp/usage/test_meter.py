"""The ways in which programs report tokens. The shapes are those that the real programs send."""

import asyncio

import pytest

from cosd.bridges.acp.agents.claude import ClaudeUsageReader
from cosd.bridges.acp.agents.gemini import GeminiUsageReader
from cosd.bridges.acp.usage.meter import UsageMeter
from cosd.bridges.acp.usage.readers import UsageReader, read_tokens
from cosd.protocol.ops.bridges import SpendLate
from cosd.protocol.values import Usage


def report(given, output, **more):
    return {"inputTokens": given, "outputTokens": output} | {f"{k}Tokens": v for k, v in more.items()}


class Agent:
    """Plays a program's side to a meter, and stands for the meter's link."""

    def __init__(self, reader, total=Usage(0, 0, 0)):  # noqa: B008
        self.sent = []
        self.meter = UsageMeter(self, reader, None, lambda: None)
        self.meter.on_open(total)

    def send(self, op):
        self.sent.append(op)

    def restart(self):
        self.meter.on_open(self.meter.total)

    def round(self, usage, *notifications, is_lost=False):
        async def run():
            self.meter.begin_round("r")
            self.meter.begin_prompt(is_command=False)
            for each in notifications:
                self.meter.on_notification(*each)
            answer = None if usage is None else {"stopReason": "end_turn", "usage": usage}
            self.meter.end_prompt(answer, is_lost=is_lost, ended_with_error_text=False)
            return self.meter.end_round()

        return asyncio.run(run())

    def rounds(self, *reports):
        used = [self.round(report(*each)) for each in reports]
        return sum(each.input_tokens + each.output_tokens for each in used), [u.lower_bound for u in used]


def update(kind, **fields):
    return "session/update", {"update": {"sessionUpdate": kind, **fields}}


def result(total, own):
    message = {"type": "result", "modelUsage": {"m": report(*total)}}
    return "_claude/sdkMessage", {
        "message": message | {"usage": {"input_tokens": own[0], "output_tokens": own[1]}}
    }


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        (report(1000, 100, thought=5000, total=6100), Usage(1000, 5100)),
        (report(1000, 100, thought=20, cachedRead=300, total=1420), Usage(1000, 120, 300)),
        (report(1000, 120, thought=20, cachedRead=300, total=1420), Usage(1000, 120, 300)),
        (report(1300, 120, thought=20, cachedRead=300, total=1420), Usage(1000, 120, 300)),
        (report(1300, 100, thought=20, cachedRead=300, total=1420), Usage(1000, 120, 300)),
        (report(1000, 100, thought=500), Usage(1000, 600)),
        ({"totalTokens": 70}, Usage(70)),
    ],
)
def test_thinking_and_the_cache_count_once_wherever_a_program_puts_them(usage, expected):
    assert read_tokens(usage) == expected


def test_geminis_total_leaves_its_thinking_out():
    used = Agent(GeminiUsageReader()).round(report(1300, 100, thought=20, cachedRead=300, total=1400))
    assert used == Usage(1000, 120, 300)


def test_an_unknown_programs_running_totals_are_not_added_up():
    agent = Agent(UsageReader())
    assert agent.rounds(*((100 * n, 10 * n) for n in range(1, 9))) == (880, [False, True, True, *[False] * 5])
    agent.restart()
    assert agent.rounds((100, 10), (200, 20)) == (220, [False, False]), "it began afresh"
    agent.restart()
    assert agent.rounds((300, 30)) == (110, [True]), "it went on, or began afresh with a large round"


def test_the_context_tells_running_totals_at_once():
    agent = Agent(UsageReader())
    agent.round(report(100, 10))
    assert agent.round(report(250, 30), update("usage_update", used=170, size=999)) == Usage(150, 20, 0)


@pytest.mark.parametrize(
    "reports",
    [
        [(7, 3), (7, 3), (7, 3), (7, 3), (7, 3)],
        [(9000, 50), (9200, 80), (9500, 90), (9900, 100), (10_500, 200)],
        [(1000, 10), (5000, 90), (1500, 20), (9000, 100), (30_000, 500)],
    ],
)
def test_an_unknown_programs_counts_by_round_all_count(reports):
    assert Agent(UsageReader()).rounds(*reports)[0] == sum(map(sum, reports))


def test_claudes_total_counts_once_whether_or_not_a_new_process_goes_on_from_it():
    agent = Agent(ClaudeUsageReader())
    call = update("tool_call", toolCallId="t")
    assert agent.round(report(100, 10), call, result((300, 30), (100, 10))) == Usage(300, 30, 0)
    assert agent.round(None, call, result((400, 40), (100, 10))) == Usage(100, 10, 0), "it failed"
    agent.restart()
    assert agent.round(report(100, 10), result((500, 50), (100, 10))) == Usage(100, 10, 0)
    agent.restart()
    assert agent.round(report(900, 90), result((900, 90), (900, 90))) == Usage(900, 90, 0)
    agent.restart()
    assert agent.round(report(100, 10), call, result((700, 70), (100, 10))).lower_bound


def test_the_history_of_a_conversation_from_an_earlier_release_is_not_counted_again():
    agent = Agent(ClaudeUsageReader(), total=None)
    assert agent.round(report(100, 10), result((90_000, 900), (100, 10))) == Usage(100, 10, 0)


def test_tokens_after_a_round_are_reported_at_once_and_only_once():
    agent = Agent(ClaudeUsageReader())
    agent.round(report(100, 10), result((100, 10), (100, 10)))
    agent.meter.on_notification(*result((400, 40), (50, 5)))
    assert agent.sent == [SpendLate(Usage(300, 30, 0))]
    assert agent.round(report(100, 10), result((500, 50), (100, 10))) == Usage(100, 10, 0)


def test_a_refused_request_costs_nothing_and_a_lost_program_an_unknown_amount():
    agent = Agent(GeminiUsageReader())
    assert agent.round(None) == Usage(0, 0)
    assert agent.round(None, update("agent_message_chunk")) == Usage(lower_bound=True)
    assert agent.round(None, is_lost=True) == Usage(lower_bound=True)
    assert Agent(UsageReader()).round({}) is None

"""What becomes a round's reply, and which rounds are not done."""

import json

import pytest

from cosd.bridges.acp.agents.gemini import GeminiAnswerCheck
from support.world import FAKE_ACP

CALL = {"sessionUpdate": "tool_call", "toolCallId": "t", "title": "Read", "status": "completed"}
THOUGHT = {"sessionUpdate": "agent_thought_chunk", "content": {"type": "text", "text": "Hm."}}
RESTART = THOUGHT | {"_meta": {"retry": True}}
USAGE = {"sessionUpdate": "usage_update", "used": 1, "size": 2}


def chunk(text, message=None, **more):
    content = {"type": "text", "text": text}
    return {"sessionUpdate": "agent_message_chunk", "content": content, "messageId": message, **more}


def play(world, *updates, stop="end_turn"):
    return world.ask("play " + json.dumps({"updates": updates, "answer": {"result": {"stopReason": stop}}}))


def test_chunks_are_joined_into_the_reply_that_the_model_gave(world):
    world.invite("ada", acp=FAKE_ACP)
    pieces = ["Do", " not", " merge", " v1.", "2", "."]
    assert play(world, *(chunk(text, f"m{n}") for n, text in enumerate(pieces))).text == "Do not merge v1.2."
    assert play(world, chunk("I will ", "a"), chunk("look.", "a"), chunk("Done.", "b")).text == "Done."
    assert (
        play(world, chunk("I will look.", "a"), chunk("It works.", "b")).text == "I will look.\n\nIt works."
    )
    notice = chunk("**Notice:** a hook ran")
    assert play(world, chunk("It ", "a"), chunk("works.", "a"), notice).text.startswith("It works.\n\n**Not")
    assert play(world, chunk("ok \ud83d"), chunk("\ude00 \ude00")).text == "ok 😀 \ufffd"
    again = chunk("First, ", _meta={"retry": True, "reset": True})
    assert play(world, chunk("First, th"), RESTART, again, chunk("this.")).text == "First, this."


def test_a_round_that_is_empty_blocked_or_cut_off_is_not_done(world):
    world.invite("ada", acp=FAKE_ACP)
    notice = {"sessionUpdate": "notice", "title": "A hook blocked the prompt"}
    empty = play(world, THOUGHT, chunk(" \n"), notice)
    assert empty.outcome == "failed" and "no answer and no tool call" in empty.error
    assert "A hook blocked the prompt" in empty.error
    assert play(world, CALL).outcome == "done"
    blocked = play(world, chunk("Half"), stop="content_filter")
    assert (blocked.outcome, blocked.text) == ("failed", "Half") and "content_filter" in blocked.error


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([chunk("Fine."), USAGE], None),
        ([chunk("A gateway reports no usage.")], None),
        ([USAGE, CALL, USAGE], None),
        (["SAFETY_BLOCKED", RESTART, chunk("Fine."), USAGE], None),
        (["SAFETY_BLOCKED", RESTART, USAGE, CALL, USAGE], None),
        ([chunk("Looking."), USAGE, CALL, USAGE, "SAFETY_BLOCKED", RESTART, USAGE], "SAFETY_BLOCKED"),
        ([chunk("Ha"), "NO_FINISH_REASON", RESTART, chunk("Ha")], "broke off"),
        ([USAGE, CALL, chunk("Ha")], "broke off"),
    ],
)
def test_geminis_end_turn_counts_only_after_a_whole_answer(events, words):
    check = GeminiAnswerCheck()
    for event in events:
        (check.on_retry if isinstance(event, str) else check.on_update)(event)
    reason = check.why_unfinished("end_turn", empty=False)
    assert words in reason if words else reason is None

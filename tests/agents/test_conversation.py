"""Commands, compactions, resets and the count of tokens, checked against the real programs."""

import json
import os
import threading

import msgspec

from agents.abilities import (
    AUTOMATIC_COMPACTION,
    COMMANDS,
    COMPACT,
    COMPACTION_TOKENS,
    FAILURE_TOKENS,
    ROOM_TOOL_TOKENS,
    SUBAGENT_TOKENS,
    TOKENS,
    checks,
)
from cosd.protocol.fleet import Spending
from cosd.protocol.ops.fleet import GetUsage
from cosd.protocol.ops.messages import Cancel
from cosd.protocol.ops.roster import ListCommands
from support.model import Call, say, say_then_wait, shell, tool
from support.model_apis import Tokens
from support.model_limits import Refusal
from support.world import eventually

BRIEFING = "Keep it short."
SUMMARY = (
    "<summary><state_snapshot>\n## Objective\n- A greeting.\n## Next Move\n1. None</state_snapshot></summary>"
)
SUMMARY_REQUESTS = ("<summary>", "state_snapshot", "only with the summary text", "CONTEXT CHECKPOINT")
"""A program's request for a summary has one of these, unless it offers no tools."""

LOCAL_COMMANDS = {
    "claude": ("/context", "Context Usage"),
    "codex": ("/status", "Model"),
    "gemini": ("/about", "Version"),
    "copilot": ("/usage", "Usage"),
    "qwen": ("/status", "Qwen Code"),
    "vibe": ("/help", "/compact"),
}
"""Each of these needs no model, and its reply has these words."""

ALIASES = {"claude": ("/cost", "/stats"), "qwen": ("/about",)}
"""These are other names of commands that need no model."""

FULL_CONTEXT = {
    "claude": 990_000,
    "codex": 250_000,
    "gemini": 900_000,
    "opencode": 195_000,
    "kilo": 195_000,
    "copilot": 120_000,
    "qwen": 175_000,
    "vibe": 300_000,
}
"""After a request with this much input, the program compacts by itself."""

SUBAGENTS = {
    "claude": ("Agent", {"description": "d", "subagent_type": "general-purpose", "run_in_background": False}),
    "codex": ("spawn_agent", {}),
    "gemini": ("invoke_agent", {"agent_name": "codebase_investigator"}),
    "opencode": ("task", {"description": "d", "subagent_type": "general"}),
    "kilo": ("task", {"description": "d", "subagent_type": "general"}),
    "copilot": ("task", {"description": "d", "agent_type": "general-purpose", "name": "n", "mode": "sync"}),
    "qwen": ("agent", {"description": "d", "subagent_type": "general-purpose", "run_in_background": False}),
}


def subagent(agent, cue):
    name, arguments = SUBAGENTS[agent]
    arguments = arguments | {"message" if agent == "codex" else "prompt": cue}
    return lambda request: next(Call(*known, arguments) for known in request.tools if known[1] == name)


def costing(tokens, step):
    def priced(request):
        request.tokens = request.tokens._replace(input=tokens)
        return step(request)

    return priced


def summarise(model):
    model.side_answer = lambda request: [SUMMARY]
    for cue in SUMMARY_REQUESTS:
        model.on(cue, say(SUMMARY))


def ask(world, text):
    """Say something, allow whatever the agent asks for, and return the reply."""
    task = world.client.say(text).task

    def finished():
        for each in world.client.asks():
            world.client.answer(each.code, "dismiss" if each.topic else "yes")
        return world.client.wait(task, 1).finished

    eventually(finished, timeout=60)
    return world.replies(task)[-1]


def compact_command(agent):
    return "/compress" if agent == "qwen" else "/compact"


def latest_prompt(model, cue):
    """What the user's turns have said since the model last spoke, in the last request with this cue."""
    turns = model.heard(cue)[-1].turns
    since = max((number for number, (role, _) in enumerate(turns) if role == "model"), default=-1)
    return "\n".join(text for _, text in turns[since + 1 :])


@checks(COMMANDS, COMPACT, AUTOMATIC_COMPACTION)
def test_commands_compactions_and_a_reset(world, model, agent, can, monkeypatch):
    if agent in ("opencode", "kilo"):  # which compact only if they know the model's context window
        variable = f"{agent.upper()}_CONFIG_CONTENT"
        settings = json.loads(os.environ[variable])
        settings["provider"]["scripted"]["models"]["first"]["limit"] = {"context": 200_000, "output": 8000}
        monkeypatch.setenv(variable, json.dumps(settings))
    summarise(model)
    model.on("cue-old", say("An old answer. " + " ".join(map(str, range(3000)))))
    for number in range(6):
        model.on(f"cue-{number}", say(f"Answer {number}."))
    world.cos("invite", agent, "--instructions", BRIEFING)

    if can(COMMANDS):
        command, words = LOCAL_COMMANDS.get(agent, ("/init", ""))
        reply = ask(world, command)
        assert reply.outcome == "done" and words in reply.text
        if agent == "claude":
            assert reply.text.count(words) == 1
        for alias in ALIASES.get(agent, ()):
            assert ask(world, alias).outcome == "done"
        assert command[1:] in [each.name for each in world.client.call(ListCommands()).commands]
        assert not any(BRIEFING in str(each.body) or "[cosd]" in str(each.turns) for each in model.served)
        assert bool(model.served) == (agent not in LOCAL_COMMANDS), "/init is a prompt of the agent's own"

    if agent == "qwen":  # It refuses a summary that is empty.
        ask(world, "cue-1")
        model.side_answer = lambda request: [""]
        for cue in SUMMARY_REQUESTS:
            model.on(cue, say(""))
        refused = world.ask("/compress")
        assert refused.outcome == "failed" and "summary was empty" in refused.error, refused
        assert world.client.asks() == ()
        summarise(model)

    ask(world, "cue-old")
    assert BRIEFING in latest_prompt(model, "cue-old")
    for _ in range(2):  # Some programs keep the latest turns as they are.
        assert ask(world, "cue-0").text == "Answer 0."
    assert BRIEFING not in latest_prompt(model, "cue-0")

    if can(COMPACT):
        before = len(model.served)
        reply = ask(world, compact_command(agent))
        assert reply.outcome == "done" and reply.text
        assert any("An old answer." in str(each.body) for each in model.served[before:]), "no summary request"
        assert ask(world, "cue-1").text == "Answer 1."
        sent = str(model.heard("cue-1")[-1].body)
        assert "An old answer." not in sent and "A greeting." in sent
        assert BRIEFING in latest_prompt(model, "cue-1")

    if can(AUTOMATIC_COMPACTION):
        ask(world, "cue-old")
        model.on("cue-full", costing(FULL_CONTEXT[agent], say("It is full.")))
        ask(world, "cue-full")
        briefed = []
        for cue in ("cue-2", "cue-3", "cue-4"):  # Programs differ on when they compact.
            ask(world, cue)
            briefed.append(BRIEFING in latest_prompt(model, cue))
        assert any(briefed)

    world.cos("reset", agent)
    assert ask(world, "cue-5").text == "Answer 5."
    fresh = str(model.heard("cue-5")[-1].body)
    assert BRIEFING in fresh and not any(old in fresh for old in ("cue-0", "cue-4", "A greeting."))


class Ledger:
    """Compares what `cos usage` adds in a step with what the model served in that step."""

    def __init__(self, world, model):
        self._world, self._model = world, model
        self._counted, self._served = self._count(), self._serve()

    def _count(self):
        usage = self._world.client.call(GetUsage()).total.usage
        return (usage.input_tokens or 0, usage.output_tokens or 0, usage.cached_tokens or 0)

    def _serve(self):
        served = [each.tokens for each in self._model.served]
        return tuple(
            map(
                sum,
                zip((0, 0, 0), *((t.input, t.output + t.thinking, t.cached) for t in served), strict=True),
            )
        )

    def _added(self):
        return [
            [new - old for old, new in zip(before, now, strict=True)]
            for before, now in ((self._counted, self._count()), (self._served, self._serve()))
        ]

    def check(self, *, exact):
        """A count is either exact and unmarked, or too low and marked."""
        if exact:
            eventually(lambda: len(set(map(tuple, self._added()))) == 1, f"{self._added()} to be equal", 10)
        counted, served = self._added()
        last = self._world.client.call(GetUsage(rounds=1)).rounds[-1].used
        assert all(low <= high for low, high in zip(counted, served, strict=True)) and sum(served)
        assert (counted == served, last.usage.lower_bound) == (exact, not exact), (counted, served)
        self._counted, self._served = self._count(), self._serve()


@checks(TOKENS, ROOM_TOOL_TOKENS, SUBAGENT_TOKENS, COMPACTION_TOKENS, FAILURE_TOKENS)
def test_the_tokens_are_those_that_the_model_served_or_a_marked_lower_bound(world, model, agent, can):
    model.price = lambda n: Tokens(
        input=1000 + 37 * n % 400, output=90 + 53 * n % 70, cached=300 + n, thinking=20 + n
    )
    summarise(model)
    model.on("cue-hello", say("Hello. " + " ".join(map(str, range(2000)))))
    look = tool("room_read") if can(ROOM_TOOL_TOKENS) else shell("ls")
    model.on("cue-tools", look, shell("touch made.txt"), say("Done."))
    world.invite(agent)
    ledger = Ledger(world, model)

    assert can(TOKENS)
    for text in ("cue-hello", "cue-tools", "restart", "cue-tools", "reset", "cue-hello", "cue-hello"):
        if text == "restart":
            world.cos("remove", agent)
            world.cos("restore", agent)
        elif text == "reset":
            world.cos("reset", agent)
        else:
            assert ask(world, text).outcome == "done"
            ledger.check(exact=True)
    tokens = sum(sum(each.tokens) - each.tokens.cached for each in model.served)
    (row,) = (line for line in world.cos("usage").stdout.splitlines() if line.startswith(agent))
    assert f"  {tokens:,}  " in row

    model.on("cue-room", tool("room_read"), say("Read."))
    ask(world, "cue-room")
    ledger.check(exact=can(ROOM_TOOL_TOKENS))

    # A rejection with a reason stops the agent between two requests.
    model.on("cue-reject", shell("touch rejected.txt"))
    model.on("not there", say("Understood."))
    task = world.client.say("cue-reject").task
    world.client.answer(world.next_ask().code, "no not there")
    world.replies(task)
    ledger.check(exact=agent not in ("gemini", "opencode", "kilo"))

    if agent in COMPACT.agents:
        assert ask(world, compact_command(agent)).outcome == "done"
        ledger.check(exact=can(COMPACTION_TOKENS))

    def then_refuse(request):
        error = {"code": 400, "type": "invalid_request_error", "message": "Made-up trouble."}
        model.refusal = Refusal({}, {"type": "error", "error": error}, 400)
        return look(request)

    model.on("cue-fail", then_refuse)
    assert ask(world, "cue-fail").outcome == "failed"
    model.refusal = None
    ledger.check(exact=can(FAILURE_TOKENS))

    if agent in SUBAGENTS:
        model.on("cue-parent", subagent(agent, "cue-child"), say("It has answered."))
        model.on("cue-child", say("Found."))
        ask(world, "cue-parent")
        eventually(
            lambda: any("cue-parent" not in str(each.turns) for each in model.heard("cue-child")), timeout=30
        )
        ledger.check(exact=can(SUBAGENT_TOKENS))

    # No program counts all of a request that is cut off.
    release = threading.Event()
    model.on("cue-slow", look, say_then_wait("Thinking aloud.", release))
    task = world.client.say("cue-slow").task
    eventually(lambda: len(model.heard("cue-slow")) > 1)
    world.client.call(Cancel(agent))
    assert world.replies(task)[-1].outcome == "cancelled"
    release.set()
    ledger.check(exact=False)
    total = msgspec.convert(json.loads(world.cos("usage", "--json").stdout), Spending).total
    assert total.usage.lower_bound
    assert f"at least {total.tokens:,}" in world.cos("usage").stdout
    assert f"at least {total.tokens:,} tokens" in world.cos("status").stdout

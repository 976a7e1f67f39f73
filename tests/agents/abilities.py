"""What works for which built-in agent. The table in `docs/reference/agents.md` is generated from these rows.

A test with real agents takes its `agent` parameter from the rows that it checks:

    @checks(IMAGES)
    def test_an_image_reaches_the_model(world, model, agent): ...

Starting an agent is slow, so one test may check several rows. It then runs for every agent that has any of
them, and asks the fixture `can` before each step. The test fails if it never asks about one that works.

    @checks(OUTPUT, THINKING)
    def test_the_work_is_kept(world, model, agent, can):
        if can(OUTPUT): ...
        if can(THINKING): ...

`test_abilities.py` fails for a "yes" that no test checks. An agent that a row does not name is shown as
not tested.
"""

from dataclasses import dataclass, field

import pytest

from support.agents import FIRST_FOUR as FIRST_FOUR
from support.agents import NAMES


@dataclass(frozen=True, eq=False)
class Ability:
    title: str
    """The row's heading in the docs."""
    yes: tuple[str, ...]
    """The agents for which it works, apart from any that `no` names."""
    no: dict[str, str] = field(default_factory=dict)
    """For each agent that lacks it, a sentence that gives the reason."""

    @property
    def agents(self):
        return tuple(agent for agent in self.yes if agent not in self.no)


def checks(*abilities):
    """Run a test in the wrapper, once for each agent that has any of these abilities."""
    able = [agent for agent in NAMES if any(agent in ability.agents for ability in abilities)]
    marks = [pytest.mark.wrapped, pytest.mark.parametrize("agent", able), pytest.mark.checks(rows=abilities)]
    if len(abilities) > 1:
        marks.append(pytest.mark.usefixtures("can"))

    def decorate(test):
        for mark in marks:
            test = mark(test)
        return test

    return decorate


def rows():
    return [value for value in globals().values() if isinstance(value, Ability)]


# The rows, in the order of the docs' table.

CONTRACT = Ability(
    "Rounds, room tools without an approval, approvals, cancelling, resuming and `--model`", yes=NAMES
)
LISTED_TOOLS = Ability(
    "The model sees the room's tools without a search",
    yes=NAMES,
    no={"vibe": "Its model searches for MCP tools, and calls them from a script."},
)
STEERING = Ability(
    "`cos say --now` joins the running round",
    yes=NAMES,
    no=dict.fromkeys(
        ("gemini", "opencode", "copilot", "qwen", "kilo", "vibe"),
        "It takes no message during a round, so cosd cancels the round first.",
    ),
)
_RETRIES_IN_SILENCE = "It retries in silence, for many minutes, and cosd sees only its last error."
REFUSED_KEY = Ability("A refused key becomes one ask", yes=NAMES)
EMPTY_ACCOUNT = Ability(
    "An account without credit becomes one ask",
    yes=NAMES,
    no={
        "qwen": _RETRIES_IN_SILENCE,
        "vibe": "Its notice of a retry gives only the HTTP status, so a 429 counts as a usage limit.",
    },
)
OWN_RETRIES = Ability(
    "`cos status` shows the agent's own retries", yes=NAMES, no={"qwen": _RETRIES_IN_SILENCE}
)
IMAGES = Ability("An attached image reaches the model as an image", yes=NAMES)
FILES = Ability("The agent can read an attached file", yes=NAMES)
FILES_UNASKED = Ability(
    "Reading an attached file needs no approval",
    yes=NAMES,
    no={"copilot": "Over ACP it ignores `--add-dir`, so it asks before it opens a path outside the project."},
)
KEPT_OUTPUT = Ability("A command's output is kept", yes=NAMES)
KEPT_EXIT_STATUS = Ability(
    "A command that fails shows its exit status and its output",
    yes=NAMES,
    no={"vibe": "It sends no exit status and calls every command completed, so the output stays folded."},
)
KEPT_DIFFS = Ability("An edit's diff is kept", yes=NAMES)
KEPT_THINKING = Ability("Its thinking is kept", yes=NAMES)
KEPT_TODOS = Ability(
    "Its to-do list is kept",
    yes=NAMES,
    no={"copilot": "It keeps the list in SQL, and the plan that it sends after a change is empty."},
)
KEPT_SUBAGENTS = Ability(
    "A subagent's result is kept",
    yes=tuple(name for name in NAMES if name != "vibe"),
    no={"gemini": "Over ACP, its policy denies the call of a subagent."},
)
KEPT_IMAGES = Ability(
    "An image that it looks at is kept",
    yes=NAMES,
    no={
        "qwen": "It sends only a description of the image.",
        "vibe": "Its tool for reading files takes only text.",
    },
)
RESTARTS = Ability("If it dies between rounds, the next message resumes its conversation", yes=NAMES)
BAD_ANSWERS = Ability(
    "An answer that is blocked before any text fails the round",
    yes=NAMES,
)
CUT_OFF_ANSWERS = Ability(
    "An answer that is cut off after some text fails the round",
    yes=NAMES,
    no=dict.fromkeys(("gemini", "copilot", "qwen"), "It reports such an answer like a whole one."),
)
SUBAGENT_APPROVALS = Ability(
    "A subagent's request for approval reaches you",
    yes=tuple(name for name in NAMES if name != "vibe"),
    no={"gemini": "Over ACP, its policy denies the call of a subagent."},
)
EDIT_APPROVAL = Ability("An edit is approved from its diff", yes=NAMES)
MCP_APPROVAL = Ability(
    "An MCP tool's approval has its name and its arguments",
    yes=NAMES,
    no=dict.fromkeys(("opencode", "kilo"), "By default it calls MCP tools without asking."),
)
STATED_GRANTS = Ability(
    "An approval says how long `always` lasts",
    yes=NAMES,
    no={"copilot": "It does not say, and its source is not published, so cosd says that it does not know."},
)
PLAN_APPROVAL = Ability("A plan is approved from its rendered text", yes=("claude",))
SETTINGS = Ability("`cos update` checks, changes and clears the mode", yes=NAMES)
MID_ROUND_MODE = Ability(
    "A new mode counts in the running round",
    yes=NAMES,
    no=dict.fromkeys(("codex", "opencode", "kilo"), "It reads its mode once, as a round begins."),
)
CONTEXT_USE = Ability("`cos status` shows the context use", yes=NAMES)
KEPT_GRANTS = Ability(
    "An `always` outlasts parking, and can be taken back",
    yes=NAMES,
    no={"kilo": "It saves every `always` in its own settings."},
)
NEW_MODEL = Ability(
    "`cos update` changes and clears the model of a conversation",
    yes=NAMES,
    no={"vibe": "It would save the model as your default, so a new model needs `cos reset`."},
)
APPROVED_PLAN = Ability("An approved plan outlasts parking", yes=("claude", "qwen"))
COMMANDS = Ability(
    "Its own commands run from a message, and `cos reset` begins a fresh conversation", yes=NAMES
)
COMPACT = Ability(
    "`/compact` compacts (`/compress` in Qwen Code), and the briefing follows",
    yes=NAMES,
    no={"gemini": "It has no such command over ACP."},
)
AUTOMATIC_COMPACTION = Ability("The briefing follows a compaction that the agent makes by itself", yes=NAMES)
TOKENS = Ability("Tokens are exact, with thinking, across a restart and a reset", yes=NAMES)
ROOM_TOOL_TOKENS = Ability(
    "Tokens are exact with a room tool",
    yes=NAMES,
    no={"vibe": "It does not report them, so the count is marked as a lower bound."},
)
SUBAGENT_TOKENS = Ability(
    "Tokens are exact with a subagent",
    yes=tuple(name for name in NAMES if name != "vibe"),
    no=dict.fromkeys(
        ("codex", "gemini"), "It does not report them, so the count is marked as a lower bound."
    ),
)
COMPACTION_TOKENS = Ability(
    "Tokens are exact with a compaction",
    yes=NAMES,
    no=dict.fromkeys(
        ("gemini", "qwen", "kilo"), "It does not report them, so the count is marked as a lower bound."
    ),
)
FAILURE_TOKENS = Ability(
    "Tokens are exact in a round that fails",
    yes=NAMES,
    no={"gemini": "It does not report them, so the count is marked as a lower bound."},
)

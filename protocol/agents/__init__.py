"""What is peculiar to each built-in agent, in one module for each agent.

An agent's module describes it: how to install and run it, how its terminal behaves, how its hooks speak,
and what `cos setup` adds to its settings. All other code asks that description and never compares names.
To add an agent, write its module and put its name in `NAMES`.

The descriptions are in the lowest layer because the rules, `system/`, the frontends and the hook all read
them, so they do no I/O and import nothing heavy. That forces a second module on an agent whose ACP program
needs special handling, since such code reads files and uses asyncio. That module is in
`bridges/acp/agents/`, and the description names it.
"""

import importlib

from .description import AgentDescription

NAMES = ("claude", "codex", "gemini", "opencode", "copilot", "qwen", "kilo", "vibe")
"""The built-in agents. Each name is a module of this package that defines `AGENT`."""


def load(name: str) -> AgentDescription:
    """Import the description of one of `NAMES`. The hook uses this to avoid importing the other agents."""
    agent: AgentDescription = importlib.import_module(f"{__name__}.{name}").AGENT
    return agent

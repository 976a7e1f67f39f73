"""These types say what a member's agent offers, how it is set, and what the owner has granted it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from .agents.description import AgentDescription
from .values import Value, View

NAME_CHARS = 200
DESCRIPTION_CHARS = 200
ENTRIES = 1000
"""One list of commands or values has at most this many entries."""
LIST_BYTES = 64 * 1024
"""This limits one list of commands or values, as JSON."""
GRANTS = 100
"""A member keeps this many grants. The oldest `always` makes room for a new one."""
OPTIONS = 20
"""cosd follows this many of a session's config options, besides the model, the effort and the mode."""
OFF = "off"
"""An option with this value allows nothing."""
_VALUES_LISTED = 40

Setting = Literal["model", "effort", "mode"]
SETTINGS: tuple[Setting, ...] = ("model", "effort", "mode")
"""The model comes first, since it decides which efforts and modes are on offer."""
SettingsDue = Literal["", "soon", "next-round", "next-start"]

Name = Annotated[str, Meta(max_length=NAME_CHARS)]
Description = Annotated[str, Meta(max_length=DESCRIPTION_CHARS)]
"""Only operations use these two. A stored text has no such bound, since `cos forget` can lengthen it."""


class AgentCommand(Value, frozen=True):
    """The agent has announced this command of its own."""

    name: str
    """The name has no leading slash."""
    description: str = ""
    hint: str = ""
    """The hint says what may follow the name."""


class CommandList(View, frozen=True):
    """The owner can begin a message to this member with any of these commands."""

    member: str
    commands: tuple[AgentCommand, ...]


class OfferedValue(Value, frozen=True):
    """The agent offers this mode, model or effort."""

    value: str
    label: str = ""
    description: str = ""


class AgentOffer(Value, frozen=True):
    """This is what an agent last said that it offers. With an empty list, it offers no such choice."""

    commands: tuple[AgentCommand, ...] = ()
    modes: tuple[OfferedValue, ...] = ()
    models: tuple[OfferedValue, ...] = ()
    """Some agents take more models than they list."""
    efforts: tuple[OfferedValue, ...] = ()
    images: bool = False
    """The agent takes images in a prompt."""

    def values(self, setting: Setting) -> tuple[OfferedValue, ...]:
        return {"model": self.models, "effort": self.efforts, "mode": self.modes}[setting]


class AgentSettings(Value, frozen=True):
    """These are an agent's model, effort and permission mode, by the agent's own names for them."""

    model: str | None = None
    effort: str | None = None
    mode: str | None = None
    options: dict[str, str] = {}
    """These are other config options of the session, by their ids. A member's view lacks the usual values."""


class ChangedOption(Value, frozen=True):
    """A config option other than the model, the effort and the mode has a new value."""

    id: str
    value: str
    """The value is empty if the option is back at its default."""
    is_like_a_mode: bool = True
    """The option may decide what the agent is allowed to do."""


class Grant(Value, frozen=True):
    """A grant is an answer or a command of the owner's that lasts as long as the member's conversation."""

    id: str
    answer: str
    """The owner chose the option with these words, or typed this command."""
    title: str
    """This says what is allowed."""
    mode: str | None = None
    """The answer switched the agent to this mode."""
    digest: str = ""
    """The answer allows the calls with this digest. The bridge computes the digest."""
    option: ChangedOption | None = None
    """The command set this option."""


def is_narrower(agent: AgentDescription | None, mode: str | None, other: str | None) -> bool:
    """Return whether a mode is known to allow less than another. Every agent's `plan` allows the least."""
    known = agent.modes if agent else ()
    if mode in known and other in known:
        return known.index(mode) < known.index(other)
    return mode == "plan" and other != "plan"


def short_name(value: str) -> str:
    """Some agents name a mode by a URL, whose fragment is enough to tell it."""
    return value.partition("#")[2] or value if "://" in value else value


def find_value(wanted: str, offered: Sequence[OfferedValue]) -> str | None:
    """Return the offered value that is meant. It may be given in another letter case, or by its label."""
    if not (folded := wanted.casefold()):
        return None
    matches = (
        *(each for each in offered if each.value == wanted),
        *(each for each in offered if each.value.casefold() == folded),
        *(each for each in offered if short_name(each.value).casefold() == folded),
        *(each for each in offered if each.label.casefold() == folded),
    )
    return matches[0].value if matches else None


def describe_miss(setting: str, wanted: str, offered: Sequence[OfferedValue]) -> str:
    """Say that a value is not on offer, as a clause that follows the agent's name."""
    if not offered:
        return f"offers no choice of {setting} here. Leave out --{setting}"
    listed = ", ".join(short_name(each.value) for each in offered[:_VALUES_LISTED])
    more = f", and {len(offered) - _VALUES_LISTED} more" if len(offered) > _VALUES_LISTED else ""
    return f'has no {setting} "{wanted[:NAME_CHARS]}". Choose from: {listed}{more}'

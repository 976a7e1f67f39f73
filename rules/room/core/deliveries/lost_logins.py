"""A member that is started again without the variable that held its key has lost its login.

The owner gets one `cannot-run` ask for that, in place of the ask about all the missing variables. The ask's
subject lists the lost keys, so `cos update --env` can tell whether it has given them back.
"""

import re
import shlex
from collections.abc import Iterable
from typing import NamedTuple

from cosd.protocol.agents.builtin import built_in
from cosd.protocol.values import CANNOT_RUN, LOST_KEYS, Ask, AskKind
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

from . import failures

KEYS_NAMED = 5

_LIKE_A_KEY = re.compile(r"(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$", re.IGNORECASE)


class LostLogin(NamedTuple):
    member: str
    keys: tuple[str, ...]
    is_certain: bool
    """The agent is known to read its login from these variables. Otherwise their names only suggest it."""

    def explain(self, said: str, usual_advice: str) -> str:
        """Add the cause and the remedy to the agent's own words."""
        names, them = ", ".join(self.keys), "them" if len(self.keys) > 1 else "it"
        text = (
            f"{said.rstrip()} {self.member} was started again without {names}, because cosd stores no "
            f"variable's value and could not get {them} from your login shell. Run "
            f"`cos update {shlex.quote(self.member)} --env` in a shell that has {them}, and your failed "
            "messages are sent again."
        )
        return text if self.is_certain else f"{text} Its login may also lie elsewhere. {usual_advice}"


def find(room: Room, member: Member) -> LostLogin | None:
    """Return the keys that the member has lost, as far as an open ask tells of any."""
    if known := open_ask(room, member):
        missing = keys_of(known)
    else:
        reported = filter(asking.of(member, AskKind.ENVIRONMENT), room.asks.values())
        missing = [name for each in reported for name in each.subject.split()]
    own = _own_keys(member, missing)
    keys = own or list(filter(_LIKE_A_KEY.search, missing))
    return LostLogin(member.name, tuple(keys[:KEYS_NAMED]), bool(own)) if keys else None


def ask(room: Room, member: Member, lost: LostLogin, reason: str, context: Context) -> Decision[str]:
    """Record that the member cannot run without its keys, and return the code of the one ask about that."""
    yield from asking.retire_asks(room, asking.of(member, AskKind.ENVIRONMENT), "it has lost its login")
    cause = LOST_KEYS + " ".join((member.id, *lost.keys))
    return (yield from failures.cannot_run(room, member, cause, reason, "", context))


def open_ask(room: Room, member: Member) -> Ask | None:
    return next((each for each in room.asks.values() if each.member_id == member.id and keys_of(each)), None)


def keys_of(ask: Ask) -> list[str]:
    """Return the lost keys that an ask is about. An ask about anything else has none."""
    is_about_keys = ask.topic == CANNOT_RUN and ask.subject.startswith(LOST_KEYS)
    return ask.subject.partition(": ")[0].split()[2:] if is_about_keys else []


def keys_first(member: Member, names: Iterable[str]) -> list[str]:
    """Sort variables' names so that those which may hold the member's login come first."""
    return sorted(names, key=lambda name: (not _own_keys(member, [name]), not _LIKE_A_KEY.search(name)))


def _own_keys(member: Member, names: list[str]) -> list[str]:
    agent = built_in(member.launch.agent or "")
    return [name for name in names if agent and name in agent.key_variables]

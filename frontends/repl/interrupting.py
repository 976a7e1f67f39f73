"""Esc or Ctrl-C interrupts the one member that works. It takes two presses, so a stray one does no harm."""

from collections.abc import Sequence

from cosd.frontends.display import plain
from cosd.protocol.views import MemberView

CONFIRMING_SECONDS = 3.0


def standing_hint(members: Sequence[MemberView]) -> str:
    """Say how to interrupt whoever works now."""
    working = [member for member in members if member.round]
    if len(working) == 1:
        return f"Esc twice interrupts {plain.line(working[0].name)}"
    return "/cancel NAME interrupts a member" if working else ""


class InterruptKey:
    def __init__(self) -> None:
        self._round: str | None = None
        """The first press was meant for this round, so the second can never end a later one."""
        self._until = 0.0

    def awaits_second_press(self, now: float) -> bool:
        return self._round is not None and now < self._until

    def reset(self) -> None:
        self._round = None

    def press(self, key: str, members: Sequence[MemberView], now: float) -> MemberView | str:
        """Return the member whose round is to be cancelled, or else a hint."""
        meant = self._round if self.awaits_second_press(now) else None
        self.reset()
        working = [member for member in members if member.round]
        if not working:
            return "Nobody is working. Ctrl-D leaves."
        if len(working) > 1:
            names = plain.line(", ".join(member.name for member in working))
            return f"Several members are working. /cancel NAME interrupts one of them: {names}"
        (member,) = working
        if member.round == meant:
            return member
        self._round, self._until = member.round, now + CONFIRMING_SECONDS
        return f"Press {key} again to interrupt {plain.line(member.name)}"

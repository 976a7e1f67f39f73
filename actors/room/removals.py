"""Lets go of what the daemon holds for a member outside the room's state, once that member is removed."""

from collections.abc import Iterable

from cosd.actors.runtime.actor import Services
from cosd.protocol.events.base import Event
from cosd.protocol.events.room import MemberRemoved, MemberRestored
from cosd.system.launchers.member_dir import MemberDir


def release(services: Services, events: Iterable[Event]) -> None:
    """Call this before the events' commit, which is safe even if that commit then fails.

    The ending of a member's last launch is in the journal before the member is removed. A restored member is
    launched only after the commit.
    """
    for event in events:
        if isinstance(event, MemberRemoved):
            services.launcher.environments.member_removed(event.member.id)
            MemberDir(services.home, event.member.id).tidy()
        elif isinstance(event, MemberRestored):
            services.launcher.environments.member_restored(event.member.id)

"""What the daemon's main thread does about all launches at once, as the daemon starts and as it stops."""

import logging
import threading
from collections.abc import Callable

from cosd.protocol import addresses
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.internal import Disown, StopMember
from cosd.protocol.values import Placement
from cosd.rules.launch import RunningLaunch
from cosd.system.launchers import ownership, remote_records, teardown
from cosd.system.launchers.member_dir import RemoteLaunch
from cosd.system.launchers.ownership import Ownership
from cosd.system.launchers.remote import RemoteLauncher
from cosd.system.process import tree

from .runtime.actor import THE_DAEMON, Request, Services

log = logging.getLogger(__name__)

SETTLE_SECONDS = 10
"""The daemon holds its first clients back for at most this long."""
END_SECONDS = 60
"""A stopping daemon gives up on the remaining launches when none has ended for this long."""


class Launches:
    def __init__(self, services: Services, drain: Callable[[], None]) -> None:
        """`drain` returns once the actors have committed what they were told."""
        self._services = services
        self._drain = drain
        self._running = services.projections.launches
        self._over: dict[str, int] = {}
        """This has the epoch of each member whose launch was over when the daemon started."""

    def reconcile(self, owned: Ownership) -> None:
        """Make the journal and the machine agree on what runs. Call this before any stream recovers."""
        services = self._services
        running = self._running.copy()
        strays = teardown.strays(services.home, {member: each.epoch for member, each in running.items()})
        if survivors := teardown.end(strays):
            log.error("%s", tree.describe_survivors(survivors))
        self._over = {member: each.epoch for member, each in running.items() if _has_died(each)}
        if owned.must_disown_launches:
            for address in {each.address for each in remote_records.read(services.home).values()}:
                threading.Thread(target=self._end_other_journals, args=[address], daemon=True).start()
            self._disown(running, sessions=owned.must_disown_sessions)
            ownership.note_disowned(services.home, owned)
        remote_records.keep_only(services.home, self._remote())

    @property
    def must_settle(self) -> bool:
        return bool(self._over)

    def settle(self) -> None:
        """Wait until the rooms know of the launches that are over, so that the first status is true."""

        def is_known(member: str, epoch: int) -> bool:
            if launch := self._running.get(member):
                return launch.epoch > epoch  # The room has ordered the next launch.
            schedule = self._services.reader.schedules().get(addresses.member(member))
            return not (schedule and schedule.has_outbox)

        def all_are_known() -> bool:
            self._over = {
                member: epoch for member, epoch in self._over.items() if not is_known(member, epoch)
            }
            return not self._over

        tree.wait_until(all_are_known, SETTLE_SECONDS)

    def end_all(self, has_journal: Callable[[], bool]) -> None:
        """End every launch and check. The endings are journaled for as long as there is a journal."""
        services = self._services
        self._drain()  # A launch that was accepted a moment ago is in the projections after this.
        remote = self._remote()
        if has_journal():
            for member, launch in self._running.copy().items():
                services.supervisor.tell(
                    addresses.member(member), Request(StopMember(launch.epoch), THE_DAEMON)
                )
            self._drain()
            for key in services.checks.running.copy():
                services.checks.abort(key)
        # Effects would end only a few launches at a time, with several scans of all processes for each.
        if survivors := teardown.end(teardown.find(services.home)):
            log.error("%s", tree.describe_survivors(survivors))
        elif has_journal():
            teardown.forget_processes(services.home)  # Effects then has nothing to look for.
        if not has_journal():
            for problem in services.launcher.end_remote(remote):
                log.error("%s", problem)
            return
        while self._running and self._one_ends():
            pass
        if left := self._running.copy():
            log.error("These members' processes could not be ended: %s", ", ".join(left))
        remote_records.keep_only(services.home, self._remote())

    def _one_ends(self) -> bool:
        before = len(self._running)
        return self._services.projections.wait_until(lambda: len(self._running) < max(before, 1), END_SECONDS)

    def _disown(self, running: dict[str, RunningLaunch], *, sessions: bool) -> None:
        """End, without a signal, what a copied journal says of processes that are alive and not its own."""
        services = self._services
        for member, launch in running.items():
            if member not in self._over and (launch.process or launch.on):
                services.supervisor.tell(addresses.member(member), Request(Disown(), THE_DAEMON))
                if not launch.on:
                    self._over[member] = launch.epoch
        hooked = services.projections.sessions.copy().values()
        if sessions and any(each.live and tree.is_alive(each.where.host) for each in hooked):
            services.supervisor.tell(addresses.TERMINALS, Request(Disown(), THE_DAEMON))
        self._drain()

    def _end_other_journals(self, address: str) -> None:
        launcher = self._services.launcher.at(Placement(address))
        assert isinstance(launcher, RemoteLauncher)
        try:
            launcher.end_other_journals()
        except CosdError as error:
            log.warning("The members of an earlier journal may still run on %s: %s", address, error)

    def _remote(self) -> dict[str, RemoteLaunch]:
        return {
            member: RemoteLaunch(each.on, each.epoch)
            for member, each in self._running.copy().items()
            if each.on
        }


def _has_died(launch: RunningLaunch) -> bool:
    return launch.process is not None and not tree.is_alive(launch.process)

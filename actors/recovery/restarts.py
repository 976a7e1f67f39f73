"""This module says what the actors must be told when the daemon starts, or one of them has been restarted."""

from collections.abc import Collection, Iterable
from typing import Any

from cosd.actors.runtime.actor import THE_DAEMON, Request, Services
from cosd.actors.runtime.bus_queue import ActorDied
from cosd.actors.runtime.failures import open_incidents
from cosd.actors.runtime.supervisor import DEATHS_FORGIVEN, keeps_dying
from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.incidents import ACTOR, Incident
from cosd.protocol.operation import Caller, Operation, Role
from cosd.protocol.ops.channels import Reevaluate
from cosd.protocol.ops.internal import Recover, SetAlarm, Tick
from cosd.protocol.ops.supervision import ReportIncident, StreamRestarted

_RECOVER_TOO: dict[str, tuple[Address, ...]] = {
    addresses.ACTIVATOR: (addresses.CHAT_STORE, addresses.ESCALATOR),
    addresses.CHAT_STORE: (addresses.CHAT_FOLDERS,),
    addresses.CHAT_FOLDERS: (addresses.CHAT_FOLDERS,),
    addresses.SESSIONS: (addresses.SESSIONS,),
    addresses.KEEPER: (addresses.KEEPER,),
}
"""These actors can give a restarted actor what it held in memory only, or what was lost in its inbox."""

_SET_ALARMS = (addresses.SESSIONS, addresses.ACTIVATOR, addresses.KEEPER)
"""These actors set alarms, although they have no stream."""


def wake_streams(services: Services) -> None:
    """Set the stored alarms and start the actors that have work, before any client is served."""
    _set_stored_alarms(services)
    _tell_all(services, _addresses_with_work(services), Recover())


def refuse_held_requests(services: Services, address: Address, surviving_tickets: Collection[int]) -> None:
    services.bus_queue.send([ActorDied(address, tuple(surviving_tickets))])


def after_restart(services: Services, address: Address, deaths: int) -> None:
    running = services.supervisor.running()
    streams = [each for each, actor in running.items() if actor.actor_class.writes_journal]
    if address in streams:
        _tell_all(services, [address], StreamRestarted(), Recover())
    if address in _RECOVER_TOO:
        _tell_all(services, _addresses_with_work(services).intersection(_RECOVER_TOO[address]), Recover())
    if address == addresses.TIMEOUT_WATCHER:
        _set_stored_alarms(services)
        _tell_all(
            services, [*streams, *running.keys() & _SET_ALARMS], Tick()
        )  # A tick has the alarm set anew.
    if address == addresses.SESSIONS:  # A room reports a change only once, until its members are read.
        for room in (each for each in streams if addresses.kind_of(each) == addresses.ROOM_KIND):
            services.supervisor.tell(address, Request(Reevaluate(), Caller(Role.ACTOR, room)))
    if deaths > DEATHS_FORGIVEN:
        report = ReportIncident(Incident(address, ACTOR), keeps_dying(address).message)
        _tell_all(services, [addresses.INCIDENTS], report)


def _tell_all(services: Services, recipients: Iterable[Address], *ops: Operation[Any]) -> None:
    for address in recipients:
        services.supervisor.tell(address, [Request(op, THE_DAEMON) for op in ops])


def _set_stored_alarms(services: Services) -> None:
    for address, (wall, awake, _) in services.reader.schedules().items():
        services.supervisor.tell(
            addresses.TIMEOUT_WATCHER, Request(SetAlarm(wall, awake), Caller(Role.ACTOR, address))
        )


def _addresses_with_work(services: Services) -> set[Address]:
    """Find the actors that must recover, without replaying any stream."""
    projections = services.projections
    schedules = services.reader.schedules()
    found = {
        Address(address) for address, due in schedules.items() if due.has_outbox or due.awake is not None
    }
    found.update(addresses.member(member) for member in projections.launches.copy())
    if addresses.CHAT_STORE in schedules:
        found.add(addresses.CHAT_STORE)
    if projections.rooms_by_folder:  # It takes the repositories' fingerprints.
        found.add(addresses.ROOM_DISPATCHER)
    if projections.chat_folders:
        found.add(addresses.CHAT_FOLDERS)
    if projections.standing_chat or services.config.current.escalate:
        found.add(addresses.ESCALATOR)
    if addresses.TERMINALS in schedules or projections.sessions or projections.loans:
        found.update((addresses.TERMINALS, addresses.SESSIONS))
    if (services.home.path / "spool").exists():
        found.add(addresses.TERMINALS)
    if services.home.content.exists():  # It sets the alarm for the next expiry.
        found.add(addresses.KEEPER)
    found.update(Address(each.address) for each in open_incidents(projections))  # It may work by now.
    return found

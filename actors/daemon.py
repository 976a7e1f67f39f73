"""Starts the daemon's parts in order, and stops them in reverse."""

import contextlib
import functools
import gc
import logging
import os
import queue
import signal
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from logging.handlers import RotatingFileHandler
from typing import Any

import pykka
import zmq

from cosd.protocol import addresses, wire
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.daemon import StopDaemon
from cosd.protocol.ops.internal import CheckMember, Recover, Restored
from cosd.system.chats.channel_runner import ChannelRunner
from cosd.system.clock import CLOCKS
from cosd.system.daemon.file_watch import FileWatch
from cosd.system.daemon.home_lock import HomeLock
from cosd.system.daemon.takeover import take_over
from cosd.system.home import Home
from cosd.system.launchers.registry import LauncherRegistry
from cosd.system.runners.checks import Checks
from cosd.system.sessions.scan import SessionScanner
from cosd.system.settings.config import LiveConfig
from cosd.system.settings.hosts import HostBook
from cosd.system.storage.database import Reader, Writer
from cosd.system.storage.disk_reserve import DiskReserve
from cosd.system.storage.pinned_writer import PinnedWriter
from cosd.system.tokens import Signer

from .activator import Activator
from .bus.daemon_ops import DaemonOps
from .bus.peers import raise_descriptor_limit
from .bus.router import Bus
from .chat_folders import ChatFolders
from .chat_store import ChatStore
from .chief_guard import ChiefGuard
from .effects import POOLS, Effects
from .eraser import removal
from .eraser.actor import Eraser
from .eraser.record import record_file
from .escalator import Escalator
from .help_broker import HelpBroker
from .inbox import Inbox
from .incidents import Incidents
from .keeper import Keeper, follow_journal
from .launches import Launches
from .member import MemberActor
from .recovery import restarts
from .recovery.start_up import prepare_journal
from .room.actor import RoomActor
from .room_dispatcher import RoomDispatcher
from .runtime.actor import THE_DAEMON, Actor, Request, Services
from .runtime.bus_queue import BindAgain, BusQueue, Close, notice, push_frame
from .runtime.journal import Journal
from .runtime.pools import WorkPools
from .runtime.projections import Projections
from .runtime.supervisor import JOURNAL, Supervisor
from .search.actor import Searcher
from .sessions import Sessions
from .terminals import Terminals
from .timeout_watcher import TimeoutWatcher

log = logging.getLogger(__name__)

ACTOR_TYPES: dict[str, type[Actor]] = {
    addresses.ROOM_DISPATCHER: RoomDispatcher,
    addresses.ROOM_KIND: RoomActor,
    addresses.MEMBER_KIND: MemberActor,
    addresses.HELP_BROKER: HelpBroker,
    addresses.CHAT_STORE: ChatStore,
    addresses.CHAT_FOLDERS: ChatFolders,
    addresses.ACTIVATOR: Activator,
    addresses.ESCALATOR: Escalator,
    addresses.TERMINALS: Terminals,
    addresses.SESSIONS: Sessions,
    addresses.CHIEF_GUARD: ChiefGuard,
    addresses.INBOX: Inbox,
    addresses.INCIDENTS: Incidents,
    addresses.TIMEOUT_WATCHER: TimeoutWatcher,
    addresses.EFFECTS: Effects,
    addresses.SEARCHER: Searcher,
    addresses.ERASER: Eraser,
    addresses.KEEPER: Keeper,
}
"""The class of actor for each kind of address."""

DRAIN_SECONDS = 5
HOME_CHECK_SECONDS = 30
"""The home's files are checked this often, for changes that the operating system does not report."""
DELETION_SECONDS = 0.5
"""A reported change is checked after this long, so that no file is made again in a home that `rm` empties."""


def serve(home: Home, clock: str, on_ready: Callable[[], None], show: Callable[[str], None]) -> None:
    """Run until stopped. Call it on the main thread, which takes the signals.

    `show` gets a line now and then while the start takes long, as during a migration.
    """
    if home.route.exists():
        raise CosdError(Code.CONFLICT, f"{home.path} stands in for another machine's home. Unset COSD_HOME.")
    home.prepare()
    lock = HomeLock(home)
    _log_to(home)
    # At the default interval, one busy thread makes every request a hundred times slower.
    sys.setswitchinterval(0.0002)
    daemon = Daemon(home, clock, show)
    daemon.start()
    gc.freeze()
    # State is made of many small objects, and has next to no cycles. An actor that has retired is a cycle.
    gc.set_threshold(5_000, 1)
    on_ready()
    daemon.stop(daemon.wait(lock))


class _FileChanged:
    """One of the files that the daemon depends on has come or gone."""


class Daemon:
    def __init__(self, home: Home, clock: str, show: Callable[[str], None]) -> None:
        descriptors = raise_descriptor_limit()
        config = LiveConfig(home)
        hosts = HostBook(home)
        prepare_journal(home, show)
        self._owned = take_over(home)
        home = replace(home, journal_id=self._owned.journal_id)
        removal.finish_pending(home, show)
        self._wakeups: queue.SimpleQueue[StopDaemon | Recover | _FileChanged | None] = queue.SimpleQueue()
        """Wakes the main thread: to stop, to recover after being suspended, to check the home, or to reap."""
        self._writer = writer = PinnedWriter(home.journal, self._on_journal_lost)
        reader = Reader(home.journal)
        projections = Projections(reader.projection_rows())
        signer = Signer(home)
        reserve = DiskReserve(home.path / "reserve")
        reserve.restore()
        home.write_cos()
        home.stopped.unlink(missing_ok=True)
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._services = services = Services(
            home=home,
            run=wire.new_id(),
            clock=CLOCKS[clock](reader.last_time()),
            config=config,
            reader=reader,
            projections=projections,
            signer=signer,
            hosts=hosts,
            launcher=LauncherRegistry(home, config, signer, hosts),
            checks=Checks(home, signer.for_nobody()),
            channels=ChannelRunner(home, config, signer),
            scanner=SessionScanner(home),
            bus_queue=BusQueue(self._context),
            supervisor=Supervisor(),
        )
        follow_journal(home, reader, services.clock.now().wall)
        _supervise(services, writer, reserve)
        self._launches = Launches(services, self._drain)
        self._bus = Bus(services, self._context, DaemonOps(services, reserve, self._wakeups.put), descriptors)

    def start(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: self._wakeups.put(StopDaemon(keep_bridges=True)))
        signal.signal(signal.SIGCHLD, lambda *_: self._wakeups.put(None))
        signal.signal(signal.SIGCONT, lambda *_: self._wakeups.put(Recover()))
        self._launches.reconcile(self._owned)
        self._bus.bind()
        home = self._services.home
        paths = [home.socket, home.ssh_socket, str(home.lock), *self._writer.paths]
        self._file_watch = FileWatch(paths, lambda: self._wakeups.put(_FileChanged()))
        self._announce_erasure()
        self._announce_restore()
        restarts.wake_streams(self._services)
        if self._launches.must_settle:
            self._bus.settling.set()
        self._bus.start()
        self._launches.settle()
        self._bus.settling.clear()
        log.info("Started as pid %d", os.getpid())

    def wait(self, lock: HomeLock) -> StopDaemon:
        """Reap children on the main thread until the daemon should stop, and return how it should."""
        check_at = time.monotonic() + HOME_CHECK_SECONDS
        while True:
            try:
                wakeup = self._wakeups.get(timeout=max(check_at - time.monotonic(), 0))
            except queue.Empty:
                if how := self._check_home(lock):
                    return how
                check_at = time.monotonic() + HOME_CHECK_SECONDS
                continue
            if isinstance(wakeup, StopDaemon):
                return wakeup
            if isinstance(wakeup, _FileChanged):
                check_at = time.monotonic() + DELETION_SECONDS
            elif wakeup:
                self._services.bus_queue.send([notice(addresses.DAEMON, addresses.TERMINALS, wakeup)])
            exited = self._services.launcher.local.reap()
            self._services.bus_queue.send(
                [
                    notice(addresses.DAEMON, addresses.member(member), CheckMember(epoch))
                    for member, epoch in exited
                ]
            )

    def _on_journal_lost(self) -> None:
        """Refuse requests at once, or a retry would find its receipt in the lost journal and succeed."""
        self._bus.draining.set()
        self._wakeups.put(StopDaemon())

    def _check_home(self, lock: HomeLock) -> StopDaemon | None:
        """Make the lock and the sockets again if they have gone, or return how the daemon must stop."""
        if not self._writer.is_in_place():
            return StopDaemon()
        try:
            lock.renew()
        except (CosdError, OSError) as error:
            log.error("The lock was deleted, and cannot be taken again: %s", error)
            return StopDaemon(keep_bridges=True)
        self._services.bus_queue.send([BindAgain()])
        return None

    def stop(self, how: StopDaemon) -> None:
        self._file_watch.close()
        if not self._writer.is_in_place():
            log.error("The journal was deleted, moved or replaced")
            how = StopDaemon()
        log.info("Stopping, %s the bridges", "keeping" if how.keep_bridges else "ending")
        services = self._services
        services.stopping.set()
        services.channels.close()
        if not how.keep_bridges:
            if self._writer.is_in_place():  # Otherwise the path may lead to another home by now.
                with contextlib.suppress(OSError):
                    services.home.stopped.touch()
            self._launches.end_all(self._writer.is_in_place)
        services.scanner.close()
        self._bus.draining.set()
        self._drain()
        services.bus_queue.send([Close(push_frame("closing", restarting=how.keep_bridges))])
        self._bus.join(DRAIN_SECONDS)
        self._drain()  # The Bus may have delivered more messages between actors before it ended.
        self._bus.unlink_sockets()
        self._writer.check_content()
        if not self._writer.is_lost:
            services.reader.close()  # The writer closes last, and so moves the log into the journal's file.
        services.supervisor.close()
        self._writer.close()
        services.launcher.close()
        services.bus_queue.close()
        self._context.destroy(linger=None)
        log.info("Stopped")

    def _announce_erasure(self) -> None:
        """Have the streams settle what a removal has changed, before any client or bridge is served."""
        record = record_file(self._services.home).read()
        if record and record.to_settle:
            for address, erased in record.to_settle.items():
                self._services.supervisor.tell(Address(address), Request(erased, THE_DAEMON))
            self._services.supervisor.tell(addresses.ERASER, Request(Recover(), THE_DAEMON))

    def _announce_restore(self) -> None:
        """Tell the rooms that the home was restored from a backup, before any of them can start a round."""
        services = self._services
        if services.home.restored.exists():
            for place in services.projections.places():
                services.supervisor.tell(addresses.room(place.name), Request(Restored(), THE_DAEMON))
            self._drain()
            services.home.restored.unlink()

    def _drain(self) -> None:
        """Let what has been accepted be decided, committed and answered."""
        with contextlib.suppress(pykka.Timeout):
            _barrier(self._services.supervisor.running().values())
            self._services.supervisor.flush_journal()
            _barrier(self._services.supervisor.running().values())


def _supervise(services: Services, writer: Writer, reserve: DiskReserve) -> None:
    """Tell the supervisor how to start each kind of actor, and what a death and a restart lead to."""
    supervisor = services.supervisor
    pools = WorkPools(POOLS, services.bus_queue.send)
    for kind, actor in ACTOR_TYPES.items():
        more = {"pools": pools} if actor is Effects else {}
        supervisor.factories[kind] = functools.partial(actor.start, services=services, **more)
    supervisor.factories[JOURNAL] = lambda address: Journal.start(address, services, writer, reserve)
    supervisor.on_death = functools.partial(restarts.refuse_held_requests, services)
    supervisor.on_restart = functools.partial(restarts.after_restart, services)
    supervisor.tell(JOURNAL, None)


def _barrier(actors: Iterable[pykka.ActorRef[Any]]) -> None:
    """Block until each actor has handled all that is in its inbox. Only the main thread may wait so."""
    for future in [actor.ask(None, block=False) for actor in actors]:
        with contextlib.suppress(pykka.ActorDeadError):
            future.get(timeout=DRAIN_SECONDS)


def _log_to(home: Home) -> None:
    handler = RotatingFileHandler(home.log, maxBytes=2_000_000, backupCount=3, errors="backslashreplace")
    logging.basicConfig(
        level=logging.INFO, handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    logging.raiseExceptions = False

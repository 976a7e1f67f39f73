"""Wraps another driver: it fetches the files of a round's messages before the agent gets those messages.

The copies lie in the member's own folder, so the agent needs access to nothing else in the home, and the
project gets no stray files. They come through the daemon's socket, so a member on another machine gets them
in the same way.
"""

import logging
import re
import shutil
import threading
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from cosd.bridges.common.driver import AgentDriver
from cosd.protocol import limits, transfers
from cosd.protocol.attachments import Attachment
from cosd.protocol.errors import TRANSIENT, Code, CosdError
from cosd.protocol.ops.bridges import Steered
from cosd.protocol.ops.messages import GetFile
from cosd.protocol.orders import Letter, Orders, RoundOrder, SettingsOrder
from cosd.protocol.requester import Requester
from cosd.protocol.values import Fault, RoundResult

log = logging.getLogger(__name__)

RETRY_SECONDS = 1
REQUEST_SECONDS = 15

_ODD = re.compile(r"[^\w.-]+")
"""An agent may put a path into a shell command without quoting it."""


class _AbandonedError(Exception):
    """The round no longer needs its files."""


class FilesDriver(AgentDriver):
    def __init__(self, inner: AgentDriver) -> None:
        super().__init__(inner.context)
        self._inner = inner
        self._lock = threading.RLock()
        self._fetching_lock = threading.Lock()
        self._fetching = False
        """A round has begun, but waits for its files, so the inner driver does not know of it yet."""
        self._abandoned = threading.Event()
        self._orders = Orders()
        self._steers: dict[str, Letter | None] = {}
        """These steers have files. Each is None until its files are here."""

    def start(self) -> None:
        self.context.member_dir.files.mkdir(exist_ok=True)  # Agents are given this folder as they start.
        self._inner.start()

    def begin(self, order: RoundOrder) -> None:
        letters = (*order.letters, *(each.letter for each in order.continued))
        with self._lock:
            self._abandoned.set()
            self._abandoned = threading.Event()
            self._orders = Orders()
            self._steers = {}
            if self.context.assignment.launch.on:
                threading.Thread(target=self._drop_old_copies, daemon=True).start()
            self._fetching = any(letter.files for letter in letters)
            if self._fetching:
                threading.Thread(target=self._begin, args=[order, self._abandoned], daemon=True).start()
            else:
                self._inner.begin(order)

    def cancel(self) -> None:
        with self._lock:
            self._abandoned.set()
            if not self._fetching:
                self._inner.cancel()

    def follow(self, orders: Orders) -> None:
        with self._lock:
            self._orders = orders
            for letter in orders.steers:
                if orders.round and letter.files and letter.id not in self._steers:
                    self._steers[letter.id] = None
                    arguments = [orders.round.id, letter, self._abandoned]
                    threading.Thread(target=self._steer, args=arguments, daemon=True).start()
            self._pass_orders_on()

    def adjust(self, order: SettingsOrder) -> None:
        self._inner.adjust(order)

    def park(self) -> None:
        self._inner.park()

    def abandon(self) -> None:
        self._inner.abandon()

    def _pass_orders_on(self) -> None:
        """Hold a steer back until its files are here, and later steers too, to keep their order."""
        if self._fetching:
            return
        ready = []
        for letter in self._orders.steers:
            if (fetched := self._steers.get(letter.id, letter)) is None:
                break
            ready.append(fetched)
        self._inner.follow(replace(self._orders, steers=tuple(ready)))

    def _begin(self, order: RoundOrder, abandoned: threading.Event) -> None:
        try:
            letters = tuple(self._with_copies(each, abandoned) for each in order.letters)
            continued = (replace(c, letter=self._with_copies(c.letter, abandoned)) for c in order.continued)
            order = replace(order, letters=letters, continued=tuple(continued))
            with self._lock:
                if abandoned.is_set():
                    raise _AbandonedError
                self._fetching = False
                self._inner.begin(order)
                self._pass_orders_on()
        except _AbandonedError:
            self.context.finish(RoundResult(order.id, "cancelled"))
        except (OSError, CosdError) as error:
            fault = Fault("program", "Once that is mended, answer retry.")
            reason = f"The message's files could not be copied for the agent: {error}"
            self.context.finish(RoundResult(order.id, "failed", error=reason, fault=fault))
        except Exception:
            self.context.give_up_on_bug()

    def _steer(self, round_id: str, letter: Letter, abandoned: threading.Event) -> None:
        try:
            fetched = self._with_copies(letter, abandoned)
            with self._lock:
                if not abandoned.is_set():
                    self._steers[letter.id] = fetched
                    self._pass_orders_on()
        except (_AbandonedError, OSError, CosdError) as error:
            log.warning("%s gets a round of its own, since its files did not come: %r", letter.id, error)
            self.context.link.send(Steered(round_id, letter.id, taken=False))
        except Exception:
            self.context.give_up_on_bug()

    def _drop_old_copies(self) -> None:
        """Delete the copies of files that are gone. On the daemon's own machine, the daemon does this."""
        with self._fetching_lock, self._daemon() as daemon:
            for folder in self.context.member_dir.files.glob("f*"):
                try:
                    daemon.call(GetFile(folder.name, limits.FILE_BYTES))
                except CosdError as error:
                    if error.code not in (Code.NOT_FOUND, Code.FORBIDDEN):
                        return
                    shutil.rmtree(folder, ignore_errors=True)

    def _daemon(self) -> Requester:
        assignment = self.context.assignment
        return Requester(assignment.home, room="/", token=assignment.bridge_token, timeout=REQUEST_SECONDS)

    def _with_copies(self, letter: Letter, abandoned: threading.Event) -> Letter:
        with self._fetching_lock:
            return replace(letter, files=tuple(self._copy(file, abandoned) for file in letter.files))

    def _copy(self, file: Attachment, abandoned: threading.Event) -> Attachment:
        """Fetch a file, even if it is here, since the agent may have changed its copy. Wait for a daemon."""
        folder = self.context.member_dir.files / file.id
        copy = replace(file, path=str(folder / _name_on_disk(file)))
        while True:
            try:
                with self._daemon() as daemon:
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir(parents=True)
                    _fetch(daemon, copy, abandoned, image=False)
                    if file.image:
                        _fetch(daemon, copy, abandoned, image=True)
                return copy
            except CosdError as error:
                shutil.rmtree(folder, ignore_errors=True)
                if error.code == Code.NOT_FOUND:
                    return replace(file, gone=True)
                if error.code not in (*TRANSIENT, Code.NO_DAEMON, Code.TIMEOUT):
                    raise
            if abandoned.wait(RETRY_SECONDS):
                raise _AbandonedError


def _fetch(daemon: Requester, copy: Attachment, abandoned: threading.Event, *, image: bool) -> None:
    with Path(copy.image_path if image else copy.path).open("wb") as target:
        for part in transfers.download(daemon, copy.id, image=image):
            if abandoned.is_set():
                raise _AbandonedError
            target.write(part)


def _name_on_disk(file: Attachment) -> str:
    """Return a plain name that ends as the stored file's does, and is within every file system's limit."""
    suffix = PurePosixPath(file.path).suffix
    stem = _ODD.sub("_", file.name.removesuffix(suffix)).encode()[:200].decode(errors="ignore")
    return f"{'_' if stem == 'cosd-image' else ''}{stem or 'file'}{suffix}"

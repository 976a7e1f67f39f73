"""Deletes the attached files whose time is up. The Keeper runs this, with the expiry of kept work."""

import contextlib

from cosd.protocol import addresses
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.internal import ListFilesInUse
from cosd.system.content.attachment_store import AttachmentStore

from .runtime.actor import Services
from .runtime.coroutines import try_calls

LEAST_SECONDS = 3600
"""A file is kept at least this long, whatever the setting, and a sweep that fails is repeated after this."""


async def sweep(services: Services) -> float | None:
    """Delete what has expired, and return the wall time for the next sweep.

    A file that open work still needs begins its time again. If a room cannot say what it needs, all stay.
    """
    store = AttachmentStore(services.home)
    keep_seconds = max(services.config.current.work.keep_seconds, LEAST_SECONDS)
    now = services.clock.now().wall

    def expiries() -> dict[str, float]:
        found = {}
        for file_id in store.ids():
            with contextlib.suppress(OSError):
                found[file_id] = store.expiry(file_id, keep_seconds)
        return found

    times = expiries()
    if any(time <= now for time in times.values()):
        rooms = list(services.projections.rooms)
        in_use: set[str] = set()
        for answer in await try_calls((addresses.room(name), ListFilesInUse()) for name in rooms):
            if isinstance(answer, CosdError):
                return now + LEAST_SECONDS
            in_use.update(answer)
        for file_id, time in expiries().items():  # A file may have been sent again meanwhile.
            if time <= now and file_id in in_use:
                store.note_sent([file_id], now)
            elif time <= now:
                store.delete(file_id)
        times = expiries()
    return min((time if time > now else now + LEAST_SECONDS for time in times.values()), default=None)

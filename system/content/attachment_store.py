"""Stores the files that are attached to messages. The journal holds only references to them.

Each file has a folder, named by its id. The file counts as stored once that folder has its record. The
folder's modification time says when the file was stored or last sent.
"""

import contextlib
import fcntl
import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

import msgspec
from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.attachments import Attachment, FilePart, check_size
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.messages import PutFile
from cosd.protocol.unicode import normalize
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.runners import images

from .files import ContentFiles

UNSENT_SECONDS = 24 * 3600
"""A file that no message has taken is kept for at most this long."""

_RECORD = "record.json"
_SENT = "sent"
_UPLOAD = "upload"

_NAME_CHARS = 120
_UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,12}")
_SAME_SUFFIX = {".jpeg": ".jpg", ".tif": ".tiff", ".heif": ".heic"}
_OF_IMAGES = (".png", ".jpg", ".gif", ".webp", ".bmp", ".tiff", ".avif", ".heic")
_NO_IMAGE = ".bin"
"""An unusable image gets this suffix, so that an agent's own tools do not show it to the model either."""


def id_of(key: str) -> str:
    """Members can read ids in the timeline. An id does not give its key away, so it attaches nothing."""
    return f"f{hashlib.sha256(key.encode()).hexdigest()[:16]}"


class AttachmentStore:
    """Any thread may use the store."""

    def __init__(self, home: Home) -> None:
        self._members = home.members
        self._files = ContentFiles(home, "attachments", durable=True)
        self._folder = self._files.folder

    def put(self, op: PutFile, now: float) -> Attachment | None:
        """Store a part. After the last part, check the file and make it durable, which can take seconds."""
        name = _clean_name(op.name)
        check_size(name, op.size)
        if op.offset + len(op.data) > op.size:
            raise CosdError(
                Code.INVALID, f"This part ends after the {op.size:,} bytes of `size`. Check both."
            )
        folder = self._folder / id_of(op.key)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with _locked(folder):
                stored = self.find(folder.name) or self._add_part(folder.name, name, op)
                os.utime(folder, (now, now))
                return stored
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise CosdError(
                Code.STORAGE, f"{name!r} was not stored in {self._folder}: {error.strerror}. Free some space."
            ) from None

    def find(self, file_id: str) -> Attachment | None:
        """Return a stored file, with its present path, since the home may have moved."""
        found = JsonFile(self._files.path(file_id, _RECORD), Attachment).read()
        return found and replace(found, path=str(self._files.path(file_id, PurePosixPath(found.path).name)))

    def as_it_stands(self, file: Attachment) -> Attachment:
        found = self.find(file.id)
        return replace(file, path=found.path) if found else replace(file, gone=True)

    def read(self, file_id: str, offset: int, *, image: bool) -> FilePart:
        found = self.find(file_id)
        if found and image and not found.image:
            raise CosdError(Code.INVALID, "That file is no usable image. Leave out `image`.")
        with contextlib.suppress(FileNotFoundError):
            if found:
                path = Path(found.image_path if image else found.path)
                size = path.stat().st_size
                return FilePart(
                    self._files.read(file_id, path.name, min(offset, size), limits.FILE_PART_BYTES), size
                )
        raise CosdError(Code.NOT_FOUND, "That file is gone: it has expired or was removed. Attach it again.")

    def note_sent(self, ids: Iterable[str], now: float) -> None:
        """Start the time until these files expire again."""
        for file_id in ids:
            with contextlib.suppress(OSError):
                self._files.path(file_id, _SENT).touch()
                os.utime(self._folder / file_id, (now, now))

    def ids(self) -> list[str]:
        return sorted(folder.name for folder in self._folder.glob("f*"))

    def expiry(self, file_id: str, keep_seconds: float) -> float:
        """Return the wall time at which a file expires, unless open work still needs it."""
        is_sent = self._files.path(file_id, _SENT).exists()
        return (self._folder / file_id).stat().st_mtime + min(
            keep_seconds, keep_seconds if is_sent else UNSENT_SECONDS
        )

    def folder_of(self, file_id: str) -> Path:
        return self._folder / file_id

    def folders_of(self, file_id: str) -> list[Path]:
        """Return the folders that hold a file: the copies of this machine's members, and then its own."""
        return [*self._members.glob(f"*/files/{file_id}"), *self._folder.glob(file_id)]

    def delete(self, file_id: str) -> None:
        self._files.delete(file_id, _RECORD)
        for folder in self.folders_of(file_id):
            shutil.rmtree(folder, ignore_errors=True)

    def _add_part(self, file_id: str, name: str, op: PutFile) -> Attachment | None:
        files = self._files
        if not files.write_part(file_id, _UPLOAD, op.offset, op.data):
            raise CosdError(Code.CONFLICT, "An earlier part is missing. Send the parts in order, from 0.")
        if op.offset + len(op.data) < op.size:
            return None
        files.commit(file_id, _UPLOAD)
        checked = images.check(files.path(file_id, _UPLOAD))
        suffix, note = _suffix_and_note(name, checked)
        path = files.path(file_id, f"file{suffix}")
        file = Attachment(file_id, name, op.size, str(path), checked.media_type, note)
        if file.image:
            files.write(file_id, Path(file.image_path).name, checked.copy)
        files.path(file_id, _UPLOAD).replace(path)
        files.write(file_id, _RECORD, msgspec.json.encode(file))
        return file


def _clean_name(given: str) -> str:
    name = _UNSHOWABLE.sub(" ", normalize("NFC", given.rpartition("/")[2])).strip()
    if len(name) > _NAME_CHARS:
        name = f"{name[: _NAME_CHARS - 21]}…{name[-20:]}"
    return name if name.strip(".") else "file"


def _suffix_and_note(name: str, checked: images.ImageCheck) -> tuple[str, str]:
    """Return the suffix under which to store a file, and what to tell the owner and the agent about it."""
    own = found[0] if (found := _SUFFIX.fullmatch(PurePosixPath(name).suffix)) else ""
    claimed = _SAME_SUFFIX.get(own.lower(), own.lower())
    suffix = own if checked.suffix in (claimed, "") else checked.suffix
    if checked.media_type:
        *others, last = checked.changes or ("",)
        changes = f"{', '.join(others)} and {last}" if others else last
        return suffix, changes and f"was {changes} for the model"
    if checked.problem:
        return _NO_IMAGE, f"{checked.problem}, so it goes as a file and not as an image"
    if checked.suffix:
        return suffix, "is an SVG drawing, so it goes as a file and not as an image"
    if claimed in _OF_IMAGES:
        return _NO_IMAGE, "is not an image that cosd can read, so it goes as a file and not as an image"
    return suffix, ""


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """A client that retries may send a file's last part again while the file is still being checked."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)

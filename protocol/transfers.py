"""This module sends files to the daemon and fetches them from it, in parts that each fit in a request."""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence

from . import limits, wire
from .attachments import Upload, check_count, check_size
from .errors import Code, CosdError
from .ops.messages import GetFile, PutFile
from .requester import Requester

AnyPath = str | os.PathLike[str]


def check(paths: Sequence[AnyPath]) -> None:
    """Refuse files that cannot be attached, without reading any of them."""
    check_count(len(paths))
    for path in paths:
        os.close(_open(path))


def upload(client: Requester, paths: Sequence[AnyPath], request_id: str | None) -> tuple[Upload, ...]:
    """Store these files. If one of them cannot be attached, none is read."""
    check(paths)
    request_id = request_id or wire.new_id()  # A file that is given twice then gets one key.
    uploads = []
    for path in paths:
        try:
            with open(_open(path), "rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise _unreadable(path, error) from None
        name = os.fsencode(os.path.basename(path)).decode(errors="replace")
        uploads.append(upload_bytes(client, name, data, request_id))
    return tuple({each.key: each for each in uploads}.values())


def upload_bytes(client: Requester, name: str, data: bytes, request_id: str | None) -> Upload:
    """Store one file. The key derives from the message's request id, so a retry sends the same request."""
    check_size(name, len(data))
    digest = hashlib.sha256(repr((request_id or wire.new_id(), name)).encode())
    digest.update(data)
    key = digest.hexdigest()
    for offset in range(0, len(data), limits.FILE_PART_BYTES):
        part = data[offset : offset + limits.FILE_PART_BYTES]
        if stored := client.call(PutFile(key, name, len(data), part, offset)):
            return Upload(key, stored)
    raise CosdError(Code.FAILED, f"The daemon did not store {name!r}. Send it again.")


def download(client: Requester, file_id: str, *, image: bool = False) -> Iterator[bytes]:
    """Yield an attached file's bytes, or those of an image's checked copy."""
    offset = 0
    while True:
        part = client.call(GetFile(file_id, offset, image))
        yield part.data
        offset += len(part.data)
        if offset >= part.size:
            return


def _open(path: AnyPath) -> int:
    """Return a descriptor of a file that can be attached. Opening a pipe or a device could block or act."""
    shown = os.fsdecode(path)
    try:
        found = os.stat(path)
        if stat.S_ISDIR(found.st_mode):
            raise CosdError(Code.INVALID, f"{shown!r} is a folder. Attach its files, or an archive of it.")
        if not stat.S_ISREG(found.st_mode):
            raise CosdError(
                Code.INVALID, f"{shown!r} is a pipe or a device. Save its content in a file, and attach that."
            )
        check_size(shown, found.st_size)
        return os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    except OSError as error:
        raise _unreadable(path, error) from None
    except ValueError:
        raise CosdError(Code.INVALID, f"{shown!r} cannot be a file's path. Check the path.") from None


def _unreadable(path: AnyPath, error: OSError) -> CosdError:
    code = Code.NOT_FOUND if isinstance(error, FileNotFoundError) else Code.INVALID
    return CosdError(
        code, f"{os.fsdecode(path)!r} cannot be read: {error.strerror}. Check its path and its permissions."
    )

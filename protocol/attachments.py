"""These types describe the files that are attached to messages."""

from pathlib import PurePosixPath

from msgspec import Struct

from . import limits
from .errors import Code, CosdError


class Attachment(Struct, frozen=True, omit_defaults=True):
    """An attachment refers to a file that is stored beside the journal."""

    id: str
    name: str
    size: int
    """The size is counted in bytes."""
    path: str
    """The file is stored here, on the daemon's machine. Its suffix agrees with an image's real format."""
    image: str = ""
    """For a usable image, this is the media type of the checked copy that a model is shown."""
    note: str = ""
    """This clause says what cosd changed or found, as `was turned upright`."""
    gone: bool = False
    """The file has expired or was removed. Only the timeline sets this."""

    @property
    def image_path(self) -> str:
        """Return the path of an image's checked copy."""
        return str(PurePosixPath(self.path).with_name(f"cosd-image.{self.image.removeprefix('image/')}"))


class Upload(Struct, frozen=True):
    """An upload is a file that is on disk, and can be attached to a message."""

    key: str
    """`room.say` takes this in `files`."""
    file: Attachment


class FilePart(Struct, frozen=True):
    data: bytes
    size: int
    """The whole file has this many bytes."""


def media_type_of(checked_copy: bytes) -> str:
    """Return the type of an image's checked copy, which is always a PNG or a JPEG."""
    return "image/png" if checked_copy.startswith(b"\x89PNG") else "image/jpeg"


def check_count(count: int) -> None:
    if count > limits.FILES_PER_MESSAGE:
        raise CosdError(
            Code.TOO_LARGE,
            f"That is {count:,} files; the limit is {limits.FILES_PER_MESSAGE} for a message. "
            "Send them in several messages, or as one archive.",
        )


def check_size(name: str, size: int) -> None:
    if size == 0:
        raise CosdError(Code.INVALID, f"{name!r} is empty. Check that it has been saved, or leave it out.")
    if size > limits.FILE_BYTES:
        raise CosdError(
            Code.TOO_LARGE,
            f"{name!r} is {size:,} bytes; the limit is {limits.FILE_BYTES:,} "
            f"({size_in_words(limits.FILE_BYTES)}). Send a part of it, or give its path in the message.",
        )


def size_in_words(size: int) -> str:
    if size < limits.KIB:
        return f"{size} B"
    amount, unit = (size / limits.KIB, "KiB") if size < limits.MIB else (size / limits.MIB, "MiB")
    return f"{round(amount, 1):g} {unit}"

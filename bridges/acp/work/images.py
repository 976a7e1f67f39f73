"""Finds the bytes of an image in a content block, or in the local file that the block links to."""

import base64
import mimetypes
import os
import stat
from typing import Any, NamedTuple
from urllib.parse import unquote

from cosd.bridges.common import fields
from cosd.bridges.common.output import bounded
from cosd.protocol import limits

_TOO_LARGE = f"an image of more than {limits.WORK_IMAGE_BYTES // limits.MIB} MiB"


class ImageNotKeptError(Exception):
    """The text says what was not kept, as a noun phrase."""


class ImageData(NamedTuple):
    data: bytes
    media_type: str


def embedded_image(block: Any) -> ImageData | None:
    """Return None for a block that is no image. ACP, MCP and Anthropic each nest the data differently."""
    source = fields.dig(block, "resource") or fields.dig(block, "source") or block
    media_type = (fields.text(source, "mimeType") or fields.text(source, "media_type")).lower()
    if not media_type.startswith("image/"):
        if fields.text(block, "type") != "image":
            return None
        media_type = "application/octet-stream"
    encoded = fields.text(source, "data") or fields.text(source, "blob")
    if len(encoded) * 3 // 4 > limits.WORK_IMAGE_BYTES:
        raise ImageNotKeptError(_TOO_LARGE)
    try:
        data = b"" if "[cosd" in encoded else base64.b64decode(encoded)  # A frame that is too long is cut.
    except ValueError:
        data = b""
    if not data:
        raise ImageNotKeptError("an image whose data was missing, damaged or too long")
    return ImageData(data, bounded(media_type, 200))


def linked_image_path(block: Any) -> str | None:
    """Return the path in a link to an image on this machine."""
    uri = fields.text(block, "uri") if fields.text(block, "type") == "resource_link" else ""
    path = unquote(uri.removeprefix("file://")) if uri.startswith("file://") else uri
    return path if os.path.isabs(path) and _media_type(path).startswith("image/") else None


def read_image(path: str) -> ImageData:
    """A pipe or a device is never opened."""
    try:
        facts = os.stat(path)
        if facts.st_size > limits.WORK_IMAGE_BYTES:
            raise ImageNotKeptError(_TOO_LARGE)
        if stat.S_ISREG(facts.st_mode) and facts.st_size:
            with open(path, "rb") as file:
                return ImageData(file.read(limits.WORK_IMAGE_BYTES), _media_type(path))
    except (OSError, ValueError):
        pass
    raise ImageNotKeptError("an image whose file could not be read")


def _media_type(path: str) -> str:
    return "image/webp" if path.lower().endswith(".webp") else mimetypes.guess_type(path)[0] or ""

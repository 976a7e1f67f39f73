"""Builds a prompt's content blocks, so that attached images reach the agent as images."""

import base64
import contextlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cosd.bridges.acp.stdio.errors import RequestError
from cosd.protocol.attachments import Attachment
from cosd.protocol.orders import Letter

NOT_TAKEN = "[cosd] This agent or its model takes no images, so it was given only the image's path."

_INVALID = (-32600, -32602)
"""These are JSON-RPC's codes for an invalid request and for invalid parameters."""


def images_of(letters: Iterable[Letter]) -> list[Attachment]:
    return [file for letter in letters for file in letter.files if file.image and not file.gone]


def blocks(text: str, images: Sequence[Attachment]) -> list[dict[str, Any]]:
    """The text comes last, since Claude Code expands commands and references only in the last block."""
    content: list[dict[str, Any]] = []
    for image in images:
        with contextlib.suppress(FileNotFoundError):  # `cos forget` may just have removed the image.
            data = base64.b64encode(Path(image.image_path).read_bytes()).decode()
            content.append({"type": "image", "mimeType": image.image, "data": data})
    return [*content, {"type": "text", "text": text}]


def refuses_images(error: RequestError) -> bool:
    """A program that takes images may still refuse them for its present model, before the turn begins."""
    return error.code in _INVALID and "image" in f"{error} {error.data}".lower()

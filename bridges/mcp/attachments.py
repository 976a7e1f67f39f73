"""`room_read` also reads an attached file, if it is given the file's id.

cosd cannot give an agent in the owner's terminal a folder, nor put an image into its prompt. This way such an
agent sees an image as an image, and reads a text without an approval.
"""

import base64
import codecs
import re
from typing import Any

from mcp_types import ImageContent, TextContent

from cosd.protocol import limits, shapes
from cosd.protocol.attachments import media_type_of
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.messages import FILE_ID, GetFile, Read
from cosd.rules.quoting import quoted

PAGE_BYTES = limits.PROMPT_REPLY_CHARS


def wanted(tool: str, arguments: dict[str, Any]) -> GetFile | None:
    """Return the read of a file that a tool call asks for, or None for any other call."""
    try:
        op = shapes.convert(arguments, Read) if tool == Read.spec.tool else Read()
    except shapes.ShapeError:
        return None
    return GetFile(op.message, op.offset) if op.message and re.fullmatch(FILE_ID, op.message) else None


def read(client: Client, op: GetFile) -> TextContent | ImageContent:
    try:
        image = client.read_file(op.id, image=True)
    except CosdError as refusal:
        if refusal.code != Code.INVALID:
            raise
        return TextContent(type="text", text=_page(client, op))
    return ImageContent(type="image", data=base64.b64encode(image).decode(), mime_type=media_type_of(image))


def _page(client: Client, op: GetFile) -> str:
    part = client.call(op)
    data = part.data[:PAGE_BYTES]
    if b"\0" in data:
        return "That file is not UTF-8 text. Read it at its path, with your own tools."
    is_last = op.offset + len(data) >= part.size
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    text = quoted(decoder.decode(data, final=is_last).removeprefix("\ufeff"))
    end = op.offset + len(data) - len(decoder.getstate()[0])
    return text if is_last else f'{text}\n[cosd] room_read(message="{op.id}", offset={end}) goes on.'

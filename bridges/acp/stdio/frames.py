"""Finds the JSON-RPC frames in a program's output, among whatever else the program and its plugins write."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cosd.protocol import limits

FRAME_BYTES = 16 * limits.MIB
"""A longer frame has its long strings cut, and is lost if that is not enough."""
STRING_END_BYTES = 256 * limits.KIB
"""This much of each end of such a string is kept."""
EXCERPT_BYTES = 500

_KEYS = {"id", "method", "params", "result", "error"}
_FRAME_START = r'\{\s*"(?:jsonrpc|id|method|params|result|error)"\s*:'
_STARTS_FRAME = re.compile(_FRAME_START)
_STARTS_FRAME_IN_BYTES = re.compile(_FRAME_START.encode())
_STARTS_OBJECT = re.compile(r'\{\s*"')
_PART_OF_FRAME = re.compile(r'"jsonrpc"\s*:\s*"2|"sessionUpdate"\s*:|"stopReason"\s*:')
_TERMINAL_CODES = re.compile(r"\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\ufeff]")
_STRING_BODY = re.compile(rb'(?:[^"\\]++|\\.|(?!))*+', re.DOTALL)
_UP_TO_A_LONG_STRING = re.compile(rb'(?:[^"]++|"(?:[^"\\]{1,30}+|\\.|(?!)){0,30}+"|(?!))*+', re.DOTALL)
_WHOLE_ESCAPES = re.compile(rb"(?:[^\\]++|\\u.{4}|\\[^u]|(?!))*+", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)
"""Unlike orjson, this takes half of a surrogate pair, and a raw control character in a string."""


@dataclass(frozen=True)
class Frame:
    message: dict[str, Any]
    cut_from: int = 0
    """The frame's size in bytes, if its long strings were cut."""


@dataclass(frozen=True)
class LostFrame:
    """Something that was meant as a frame, and cannot be read."""

    excerpt: str
    """Its start and its end."""
    problem: str


@dataclass(frozen=True)
class Noise:
    text: str


Piece = Frame | LostFrame | Noise


class FrameReader:
    """Takes output in parts of any size, and holds little more than `FRAME_BYTES` of it."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._long: _LongFrame | None = None

    def feed(self, data: bytes) -> Iterator[Piece]:
        *ends, rest = data.split(b"\n")
        for end in ends:
            yield from self._add(end)
            yield from self.end_line()
        yield from self._add(rest)

    def end_line(self) -> Iterator[Piece]:
        """Return what is held, because its line or the whole output has ended."""
        long, self._long = self._long, None
        yield from long.pieces() if long else _split(self._take_line())

    def flush(self) -> Iterator[Piece]:
        """Return the whole frames that still lack a line break, because the program has fallen silent."""
        if self._long:
            if self._long.is_whole():
                yield from self.end_line()
            return
        text = self._line.decode(errors="surrogateescape")
        if ends := [end for _, end, _ in _frames_in(text, unfinished=True)]:
            size = len(text[: ends[-1]].encode(errors="surrogateescape"))
            whole, self._line = self._line[:size], self._line[size:]
            yield from _split(whole.decode(errors="replace"))

    @property
    def is_in_a_line(self) -> bool:
        return bool(self._line or self._long)

    def _take_line(self) -> str:
        line, self._line = self._line, bytearray()
        return line.decode(errors="replace")

    def _add(self, data: bytes) -> Iterator[Piece]:
        if self._long:
            self._long.add(data)
            return
        self._line += data
        if len(self._line) <= FRAME_BYTES:
            return
        found = _STARTS_FRAME_IN_BYTES.search(self._line)
        start = found.start() if found else len(self._line) - EXCERPT_BYTES  # a frame may have just begun
        yield from _split(self._line[:start].decode(errors="replace"))
        del self._line[:start]
        if len(self._line) > FRAME_BYTES:
            self._long = _LongFrame()
            self._long.add(self._line)
            self._line = bytearray()


class _LongFrame:
    """A frame past the limit. Each long string loses its middle as it arrives, and gets a mark there."""

    def __init__(self) -> None:
        self._size = 0
        self._kept = bytearray()
        self._string: bytearray | None = None
        """The string that is arriving, without the bytes that `_left_out` counts."""
        self._left_out = 0
        self._backslash = b""
        """The last part ended in the middle of an escape."""
        self._tail = b""

    def add(self, part: bytes | bytearray) -> None:
        self._size += len(part)
        self._tail = (self._tail + part[-EXCERPT_BYTES:])[-EXCERPT_BYTES:]
        data = self._backslash + part
        self._backslash = b""
        at = 0
        while at < len(data) and len(self._kept) <= FRAME_BYTES:
            at = self._add_structure(data, at) if self._string is None else self._add_string(data, at)

    def is_whole(self) -> bool:
        if len(self._kept) > FRAME_BYTES:
            return False
        return any(_frames_in(self._kept.decode(errors="replace"), unfinished=True))

    def pieces(self) -> Iterator[Piece]:
        if len(self._kept) > FRAME_BYTES:
            excerpt = (self._kept[:EXCERPT_BYTES] + "…".encode() + self._tail).decode(errors="replace")
            yield LostFrame(excerpt, f"has {self._size:,} bytes, and the limit is {FRAME_BYTES:,}")
            return
        for piece in _split(self._kept.decode(errors="replace")):
            yield Frame(piece.message, self._size) if isinstance(piece, Frame) else piece

    def _add_structure(self, data: bytes, at: int) -> int:
        quote = _end_of(_UP_TO_A_LONG_STRING, data, at)
        self._kept += memoryview(data)[at : quote + 1]
        if quote < len(data):
            self._string = bytearray()
        return quote + 1

    def _add_string(self, data: bytes, at: int) -> int:
        assert self._string is not None
        end = _end_of(_STRING_BODY, data, at)
        self._string += memoryview(data)[at:end]
        if (excess := len(self._string) - 2 * STRING_END_BYTES) > 0:
            del self._string[STRING_END_BYTES:-STRING_END_BYTES]
            self._left_out += excess
        if data[end : end + 1] != b'"':
            self._backslash = data[end:]
            return len(data)
        self._kept += _marked(self._string, self._left_out) if self._left_out else self._string
        self._kept += b'"'
        self._string = None
        self._left_out = 0
        return end + 1


def _marked(ends: bytearray, left_out: int) -> bytearray:
    """Join the two ends of a JSON string with a mark, and leave no half of an escape on either side."""
    head, tail = ends[:STRING_END_BYTES], ends[STRING_END_BYTES:]
    mark = rf"\n[cosd: about {left_out:,} bytes were cut here.]\n".encode()
    return head[: _end_of(_WHOLE_ESCAPES, head, 0)] + mark + tail.lstrip(b"\\")[1:]


def _end_of(pattern: re.Pattern[bytes], data: bytes | bytearray, at: int) -> int:
    found = pattern.match(data, at)
    return found.end() if found else at


def _split(line: str) -> list[Piece]:
    """A bell or an escape sequence may also have been written into the middle of a frame."""
    pieces = list(_pieces(line))
    if any(isinstance(piece, LostFrame) for piece in pieces):
        return list(_pieces(_TERMINAL_CODES.sub("", line)))
    return pieces


def _pieces(line: str) -> Iterator[Piece]:
    at = 0
    for start, end, message in _frames_in(line):
        yield from _between_frames(line[at:start])
        yield Frame(message)
        at = end
    yield from _between_frames(line[at:])


def _between_frames(text: str) -> Iterator[Piece]:
    if _PART_OF_FRAME.search(text):
        is_long = len(text) > 2 * EXCERPT_BYTES
        excerpt = f"{text[:EXCERPT_BYTES]}…{text[-EXCERPT_BYTES:]}" if is_long else text
        yield LostFrame(excerpt.strip(), "is not valid JSON-RPC")
    elif readable := _TERMINAL_CODES.sub("", text).strip():
        yield Noise(readable)


def _frames_in(line: str, *, unfinished: bool = False) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Yield the start, the end and the message of each frame. In an `unfinished` line, more may follow."""
    at = 0
    effort = 4 * len(line) + limits.MIB  # Every attempt that finds no frame costs time.
    while effort > 0 and (found := _STARTS_OBJECT.search(line, at)):
        start = found.start()
        try:
            message, at = _DECODER.raw_decode(line, start)
        except (ValueError, RecursionError) as error:
            if unfinished and _STARTS_FRAME.match(line, start):
                return  # An object within this frame must not pass for a frame.
            effort -= getattr(error, "pos", len(line)) + EXCERPT_BYTES
            at = start + 1
            continue
        # A line of a JSON log may have an `id` and an `error` too, but then it has other keys as well.
        is_bare = start == 0 and message.keys() <= _KEYS and len(message) > 1
        is_answer = "params" not in message and message.keys() & {"id", "result", "error"}
        if ("jsonrpc" in message or is_bare) and (is_answer or isinstance(message.get("method"), str)):
            yield start, at, message
        else:
            effort -= EXCERPT_BYTES

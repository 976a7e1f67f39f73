"""Holds the start and the end of a text that may grow without limit."""

import codecs

from cosd.protocol import limits, work

_ROOM_FOR_THE_MARK = 100


class Excerpt:
    """A quarter of the size goes to the start, and the rest to the end, where a traceback is."""

    def __init__(self) -> None:
        self._start = b""
        self._rest = bytearray()
        self._decoder = codecs.getincrementaldecoder("utf-16-le")("replace")
        self._line_breaks = 0
        self.total = 0
        """This many bytes were added."""

    @property
    def lines(self) -> int:
        return self._line_breaks + (bool(self._rest) and not self._rest.endswith(b"\n"))

    @property
    def held(self) -> int:
        return len(self._start) + len(self._rest)

    def add(self, text: str) -> None:
        """Add a text in slices, so that a huge one is never copied whole."""
        for at in range(0, len(text), limits.WORK_PART_BYTES):
            part = text[at : at + limits.WORK_PART_BYTES]
            if not part.isascii() or self._decoder.getstate()[0]:
                # JSON can carry the halves of one character in two chunks, and the decoder joins them.
                part = self._decoder.decode(part.encode("utf-16-le", "surrogatepass"))
            data = part.encode()
            self.total += len(data)
            self._line_breaks += data.count(b"\n")
            self._rest += data
            if len(self._rest) > limits.WORK_ITEM_BYTES:
                self._start = self._start or bytes(self._rest[: limits.WORK_ITEM_BYTES // 4])
                del self._rest[: -limits.WORK_ITEM_BYTES * 3 // 4]

    def within(self, size: int) -> tuple[bytes, int]:
        """Return at most `size` bytes with a mark at any cut, and the number of bytes that were cut."""
        if self.total <= size:
            return bytes(self._rest), 0
        start = _whole_characters((self._start or self._rest)[: size // 4])
        end = _whole_characters(self._rest[-(size * 3 // 4 - _ROOM_FOR_THE_MARK) :])
        omitted = self.total - len(start) - len(end)
        return start + work.cut_mark(omitted).encode() + end, omitted


def _whole_characters(data: bytes | bytearray) -> bytes:
    return data.decode(errors="ignore").encode()

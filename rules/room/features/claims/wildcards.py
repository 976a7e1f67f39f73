"""Compares one pattern with many at once, to find those that could match the same sequence as it does.

A pattern is a sequence of parts, in which a star stands for any run of parts. Each position in the many
patterns is one bit of an integer, so a part of the one pattern costs a few operations on integers, however
many patterns there are. This is the shift-and algorithm, extended to stars on both sides.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence


class Patterns:
    def __init__(self, patterns: Iterable[Sequence[str]], star: str) -> None:
        self._star = star
        self._positions: dict[str, list[int]] = defaultdict(list)
        self._by_end: dict[int, Sequence[str]] = {}
        self.size = 0
        """Each pattern has one position before each of its parts, and one at its end."""
        starts = []
        for pattern in patterns:
            starts.append(self.size)
            previous = None
            for part in pattern:
                if not part == previous == star:  # A second star adds nothing, so one step skips any star.
                    self._positions[part].append(self.size)
                    self.size += 1
                previous = part
            self._by_end[self.size] = pattern
            self.size += 1
        self._starts = self._bits(starts)
        self._ends = self._bits(self._by_end)
        self._stars = self.before([star])
        self._all = (1 << self.size) - 1
        self.before_any = self._all & ~self._ends & ~self._stars
        """These positions come before a part that is no star."""

    @property
    def parts(self) -> list[str]:
        return [part for part in self._positions if part != self._star]

    def before(self, parts: Iterable[str]) -> int:
        """Return the positions that come before any of these parts."""
        return self._bits(at for part in parts for at in self._positions.get(part, ()))

    def overlapping(self, other: Sequence[str], fitting: Callable[[str], int]) -> Iterator[Sequence[str]]:
        """Yield the patterns that overlap another. `fitting` gives the positions at which a part fits."""
        star, stars = self._star, self._stars
        reached = self._starts | (self._starts & stars) << 1
        for part in other:
            if part == star:
                # In each pattern, subtracting its first bit flips the bits up to the first that is set.
                bounded = reached | self._ends
                reached |= self._all & ~(bounded ^ (bounded - self._starts))
            else:
                reached = (reached & stars) | (reached & fitting(part)) << 1
                if not reached:
                    return
                reached |= (reached & stars) << 1
        ended = reached & self._ends
        while ended:
            end = ended.bit_length() - 1
            ended ^= 1 << end
            yield self._by_end[end]

    def _bits(self, positions: Iterable[int]) -> int:
        """Set the bits in an array of bytes, since each change to an integer would copy all of it."""
        bits = bytearray(self.size // 8 + 1)
        for at in positions:
            bits[at >> 3] |= 1 << (at & 7)
        return int.from_bytes(bits, "little")

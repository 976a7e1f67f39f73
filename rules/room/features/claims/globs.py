"""Whether two globs could match the same file. In a case of doubt, the answer is that they could."""

import functools
import posixpath
import re
from collections.abc import Sequence

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.rules.names import canonical

from .wildcards import Patterns

MOST_STEPS = 2_000_000
"""After this much work for one claim, globs are compared only by the text before their first wildcard."""

_CHOICES = re.compile(r"\{([^{},]*+,[^{}]*+)\}")
_CLASS = re.compile(r"\[[^\]]++\]")
_LITERAL = re.compile(r"[^*?\[{]*")
_MOST_CHOICES = 16
_BITS_IN_A_STEP = 2_000
_STEPS_TO_PARSE = 5


def normalize(typed: str, roots: Sequence[str]) -> str:
    """Return a path relative to the repository's root, so that it means the same in every worktree."""
    path = posixpath.normpath(canonical(typed.strip()) or "..")
    for root in roots:
        if f"{path}/".startswith(f"{root}/"):
            path = path[len(root) + 1 :] or "."
    if path.startswith("/") or path.split("/")[0] == ".." or not path.isprintable():
        raise CosdError(
            Code.INVALID, f"{typed[:80]!r} is no path in the repository. Give it from the root, as src/auth."
        )
    if len(path) > limits.CLAIM_PATH_CHARS:
        raise CosdError(
            Code.TOO_LARGE, f"A path is {limits.CLAIM_PATH_CHARS} characters at most. Use a glob."
        )
    return path


class Globs:
    """The globs of one claim, prepared for comparison with those of all the others."""

    def __init__(self, globs: Sequence[str]) -> None:
        self._globs = globs
        self._heads = tuple({_head(glob) for glob in globs})
        self._parts_of_heads = {head[:end] for head in self._heads for end in range(len(head) + 1)}
        self._steps = 0
        self._by_name: dict[str, int] = {}
        self._by_fitting: dict[tuple[str, ...], int] = {}
        self._by_character: dict[str, int] = {}

    def overlap(self, others: Sequence[str]) -> bool:
        """Return whether some file could match both one of these globs and one of the others."""
        return any(self._could_overlap(other) and self._overlaps(other) for other in others)

    def _could_overlap(self, glob: str) -> bool:
        """Compare only the literal beginnings, which tells most globs apart."""
        head = _head(glob)
        return head in self._parts_of_heads or head.startswith(self._heads)

    def _overlaps(self, glob: str) -> bool:
        if self._steps > MOST_STEPS:
            return True
        for names in _patterns(glob):
            self._count(self._paths, _STEPS_TO_PARSE + len(names))
            self._steps += len(glob) // _STEPS_TO_PARSE
            if next(self._paths.overlapping(names, self._where_name_fits), None):
                return True
        return False

    def _where_name_fits(self, name: str) -> int:
        if name not in self._by_name:
            if self._steps > MOST_STEPS:
                return self._paths.before_any
            fitting = tuple(map(str, self._names.overlapping(name, self._where_character_fits)))
            self._count(self._names, _STEPS_TO_PARSE + len(name) + len(fitting))
            if fitting not in self._by_fitting:
                self._by_fitting[fitting] = self._paths.before(fitting)
                self._steps += self._by_fitting[fitting].bit_count()
            self._by_name[name] = self._by_fitting[fitting]
        return self._by_name[name]

    def _where_character_fits(self, character: str) -> int:
        if character not in self._by_character:
            fits = self._names.before_any if character == "?" else self._names.before([character, "?"])
            self._steps += fits.bit_count()
            self._by_character[character] = fits
        return self._by_character[character]

    def _count(self, patterns: Patterns, steps: int) -> None:
        self._steps += steps * (1 + patterns.size // _BITS_IN_A_STEP)

    @functools.cached_property
    def _paths(self) -> Patterns:
        return Patterns((names for glob in self._globs for names in _patterns(glob)), "**")

    @functools.cached_property
    def _names(self) -> Patterns:
        return Patterns(self._paths.parts, "*")


def _head(glob: str) -> str:
    """Return a text with which every path that the glob matches begins, once a slash is added to the path."""
    literal = _LITERAL.match(glob)
    assert literal
    head = f"{glob}/" if literal.end() == len(glob) else literal[0]
    return head.removesuffix(".") if head != "./" else ""  # Braces can turn a last dot into the name ".".


def _patterns(glob: str) -> list[list[str]]:
    """Return each alternative of a glob as a list of path components."""
    return [_components(alternative) for alternative in _expand_braces(glob)]


def _expand_braces(glob: str) -> list[str]:
    """Expand `{a,b}`. A glob with too many alternatives is taken to match all that begins as it does."""
    expanded: list[str] = []
    pending = [glob]
    while pending:
        text = pending.pop()
        if found := _CHOICES.search(text):
            pending += [text[: found.start()] + each + text[found.end() :] for each in found[1].split(",")]
        else:
            expanded.append(text)
        if len(expanded) + len(pending) > _MOST_CHOICES:
            return [f"{_head(glob)}*/**" if _head(glob).rpartition("/")[2] else f"{_head(glob)}**"]
    return expanded


def _components(glob: str) -> list[str]:
    """Split a glob. Unless its last name is like `*.py`, it may be a folder, and covers all below it.

    A class such as `[a-z]` is taken to match any character.
    """
    names = [name for name in glob.split("/") if name not in ("", ".")] or ["**"]
    below = [] if "*" in names[-1][:-1] else ["**"]
    return [_without_classes(name) if "]" in name else name for name in names] + below


def _without_classes(name: str) -> str:
    closed, bracket, rest = name.rpartition("]")
    return _CLASS.sub("?", closed + bracket) + rest

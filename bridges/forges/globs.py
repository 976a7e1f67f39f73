"""Gitea names its required checks with glob patterns, in which `*` also matches a slash."""

import re

_PIECE = re.compile(r"\\.|\[[^\]]+\]|\*+|.", re.DOTALL)


def matches(pattern: str, name: str) -> bool:
    """A pattern may have `*`, `?`, `[a-z]`, `[!a-z]`, `{one,other}` and backslashes."""
    expression, depth = "", 0
    for piece in _PIECE.findall(pattern):
        if piece == "{":
            expression, depth = expression + "(?:", depth + 1
        elif piece == "}" and depth:
            expression, depth = expression + ")", depth - 1
        elif piece == "," and depth:
            expression += "|"
        else:
            expression += _translate(piece)
    try:
        return re.fullmatch(expression, name, re.DOTALL) is not None
    except re.error:
        return pattern == name


def _translate(piece: str) -> str:
    if piece.startswith("*"):
        return ".*"
    if piece == "?":
        return "."
    if piece.startswith("[") and len(piece) > 1:
        members = re.escape(piece[1:-1].removeprefix("!")).replace(r"\-", "-")
        return f"[^{members}]" if piece[1] == "!" else f"[{members}]"
    return re.escape(piece[-1])

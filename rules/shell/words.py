"""Expands a shell word, as far as the command line shows its value. An unknown variable keeps its `$`."""

import codecs
import contextlib
import re
from collections.abc import Sequence
from itertools import dropwhile, zip_longest
from typing import NamedTuple

from tree_sitter import Node

from .steps import WorkBudget

NODE_COST = 16
"""Looking at one node of the syntax tree counts as much as reading this many characters."""


class ShellScope(NamedTuple):
    variables: dict[str, str]
    budget: WorkBudget


def source(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def prepared(script: str) -> str:
    """Join words across continued lines, as the shell does and the grammar does not."""
    return re.sub(r"(?<=\w)\\\n(?=\w)", "", script) + "\n"


def expands(heredoc: Node) -> bool:
    """Say whether the shell expands a heredoc's body, which it does unless the marker is quoted."""
    return not any(c.type == "heredoc_start" and re.search(r"['\"\\]", source(c)) for c in heredoc.children)


def expand(node: Node, scope: ShellScope) -> list[str]:
    """Return a word's value. An unquoted variable, a list in braces or an array can give several words."""
    if node.type == "command_name":
        return expand(node.children[0], scope)
    if node.type == "array":
        return [word for child in node.named_children for word in expand(child, scope)]
    value = _value(node, scope)
    if value != source(node) and (node.type.endswith(("expansion", "substitution")) or "[@]" in source(node)):
        return value.split()
    if braces := re.fullmatch(r"\{([^{}'\",]*,[^{}'\"]*)\}", source(node)):
        return braces[1].split(",")
    return [value]


def printed(program: str, arguments: Sequence[str], budget: WorkBudget) -> str:
    """Return what `echo` or `printf` would write."""
    arguments = list(dropwhile(re.compile(r"-[neE]+|--").fullmatch, arguments))
    if program == "echo" or not arguments:
        return _unescaped(" ".join(arguments))
    form, *values = arguments
    slots = max(len(re.findall(r"%[-\d.]*[a-z]", form)), 1)
    rows = [values[start : start + slots] for start in range(0, max(len(values), 1), slots)][:100]
    budget.spend(len(form) * len(rows))
    gaps = re.split(r"%[-\d.]*[a-z]", form)
    return _unescaped(
        "".join(gap + value for row in rows for gap, value in zip_longest(gaps, row, fillvalue=""))
    )


def _value(node: Node, scope: ShellScope) -> str:
    text = source(node)
    scope.budget.spend(NODE_COST + len(text))
    if node.type == "raw_string":
        return text[1:-1]
    if node.type == "ansi_c_string":
        return _unescaped(text[2:-1])
    if node.type == "word":
        return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
    if node.type in ("string", "concatenation"):
        return _joined(node, scope)
    if node.type == "translated_string":
        return _value(node.named_children[0], scope)
    if found := re.fullmatch(
        r"\$\{?(\w++)(?:\[[@*]\])?(?::?[-=](.*))?\}?", text.removesuffix("}"), re.DOTALL
    ):
        value = scope.variables.get(found[1], text if found[2] is None else found[2])
        scope.budget.spend(len(value))
        return value
    if node.type == "command_substitution" and [child.type for child in node.named_children] == ["command"]:
        name, *rest = [
            word for part in node.named_children[0].named_children for word in expand(part, scope)
        ] or [""]
        if name in ("echo", "printf"):
            return printed(name, rest, scope.budget)
    if node.type == "command_substitution" and (
        heredoc := re.fullmatch(r"\$\(\s*+cat\s*+<<-?\s*+\S++\n(.*)\)", text, re.DOTALL)
    ):
        body, line_end, marker = heredoc[1].rstrip().rpartition("\n")
        if line_end and re.fullmatch(r"\w+", marker.strip()):
            return body
    return text


def _joined(node: Node, scope: ShellScope) -> str:
    """Join a string's parts. The grammar leaves some text, such as line ends, between its children."""
    whole = node.text or b""
    quote_length = 1 if node.type == "string" else 0
    parts = []
    position = quote_length
    for child in [*(c for c in node.named_children if c.type != "string_content"), None]:
        start = child.start_byte - node.start_byte if child else len(whole) - quote_length
        between = whole[position:start].decode(errors="replace")
        parts.append(re.sub(r'\\([$`"\\])', r"\1", between.replace("\\\n", "")))
        if child:
            parts.append(_value(child, scope))
            position = child.end_byte - node.start_byte
    return "".join(parts)


def _unescaped(text: str) -> str:
    def one(found: re.Match[str]) -> str:
        with contextlib.suppress(ValueError):
            return codecs.decode(found[0], "unicode_escape")
        return found[0]

    return re.sub(r"\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[0-3]?[0-7]{1,2}|[ntr'\"\\])", one, text)

"""This module turns an agent's Markdown into a tree for the page, or into sentences to speak.

It never makes HTML, so an agent's text cannot inject any.
"""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from cosd.frontends.display.markdown_limits import MARKDOWN_CHARS, parse
from cosd.rules.chief.parsing import split_buttons
from cosd.rules.names import printable

SPOKEN_CHARS = 300
SENTENCES = 40

Tree = str | list[Any]
"""A tree is text, or a tag followed by its children. A link has its address before its children."""

_PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .disable(["reference", "image"])
)
_UNSPEAKABLE = re.compile(
    r"\S*://\S*|(?<!\w)[~.]*/\S*\w|\w\S*[/\\]\S*[/\\.]\w+|\w\S*\\\S*\w|\w+/\w+/\S*|\b(mem|cli|bg|local)_[\w-]+"
)


def tree(text: str) -> Tree:
    tokens = parse(_PARSER, text)
    if tokens is None:
        return ["pre", printable(text)]
    return _tree(SyntaxTreeNode(tokens))


def sentences(reply: str) -> list[str]:
    """Return the sentences to read aloud, without code, paths, addresses, ids or a confirm line."""
    text = split_buttons(reply[:MARKDOWN_CHARS])[0]
    tokens = parse(_PARSER, text)
    inline = (node for node in SyntaxTreeNode(tokens or []).walk() if node.type == "inline")
    passages = [text] if tokens is None else ["".join(_spoken(node)) for node in inline]
    found = []
    for passage in passages:
        words = " ".join(
            filter(None, (_UNSPEAKABLE.sub("", word) for word in passage.split() if len(word) <= 200))
        )
        for sentence in re.split(
            r"(?<=[.!?])\s+|(?<=[。！？])", re.sub(r"\s*\(\s*\)|\s+(?=[.,!?])", "", words)
        ):
            found += re.findall(rf"(?=\S).{{1,{SPOKEN_CHARS}}}(?:(?=\s)|$)|\S{{{SPOKEN_CHARS}}}", sentence)
    return [each for each in found if re.search(r"\w", each)][:SENTENCES]


def _tree(node: SyntaxTreeNode) -> Tree:
    if node.type == "text":
        return printable(node.content)
    if node.type in ("fence", "code_block", "code_inline"):
        return ["code" if node.type == "code_inline" else "pre", printable(node.content.rstrip("\n"))]
    children = [_tree(child) for child in node.children]
    if node.type == "link":
        address = str(node.attrs["href"])
        if re.match("https?://", address, re.IGNORECASE):
            return ["a", address, *children]
        return ["span", *children, f" ({address})"]
    tag = {"root": "div", "inline": "span", "heading": "h4"}.get(node.type) or node.tag
    return ["span" if node.type == "paragraph" and node.hidden else tag, *children]


def _spoken(node: SyntaxTreeNode) -> Iterator[str]:
    for each in node.walk():
        if each.type == "text":
            yield each.content
        elif each.type.endswith("break"):
            yield " "

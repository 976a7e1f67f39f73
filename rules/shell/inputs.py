"""Finds, in one pass over a script's syntax tree, the redirections and the pipes that feed each command.

Each node passes these on to its children. To ask a node for its parent instead costs as much as its depth,
and the grammar nests a chain of `&&` one level deeper for each command.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from . import words
from .steps import WorkBudget

STAGES = 20
"""A command is taken to read the output of this many earlier stages of its pipeline."""

_REDIRECTED_AS_A_WHOLE = ("pipeline", "list", "subshell", "compound_statement")


class _Place(NamedTuple):
    node: Node
    redirects: tuple[Node, ...] = ()
    """The grammar gives these redirections to a statement that the node ends."""
    upstream: tuple[Node, ...] = ()
    heredocs: tuple[Node, ...] = ()
    """The grammar puts a pipeline that follows a heredoc's marker inside that heredoc, beside its body."""


class Inputs:
    def __init__(self, root: Node, budget: WorkBudget) -> None:
        self.nodes: list[Node] = []
        """These are all of the nodes, each before its children."""
        self.redirects: dict[Node, tuple[Node, ...]] = {}
        self.upstream: dict[Node, tuple[Node, ...]] = {}
        """This maps a command to the earlier stages of its pipelines."""
        self.expanded_heredocs: set[Node] = set()
        """The shell expands these bodies of heredocs."""
        stack = [_Place(root)]
        while stack:
            place = stack.pop()
            node = place.node
            budget.spend(1 + len(place.redirects) + len(place.upstream) // 4)
            self.nodes.append(node)
            if node.type == "command":
                self.redirects[node] = _redirects_of(node) + place.redirects
                self.upstream[node] = place.upstream
            bodies = tuple(child for child in node.children if child.type == "heredoc_body")
            if bodies and words.expands(node):
                self.expanded_heredocs.update(bodies)
            stack += reversed(list(_children(place, bodies, budget)))


def _children(parent: _Place, bodies: tuple[Node, ...], budget: WorkBudget) -> Iterator[_Place]:
    node = parent.node
    kind = node.type
    whole = _redirects_of(node) + parent.redirects if kind == "redirected_statement" else ()
    last = node.named_children[-1:] if kind in _REDIRECTED_AS_A_WHOLE else []
    earlier: list[Node] = []
    for child in node.children:
        upstream = parent.upstream
        if kind == "pipeline" and child.is_named:
            budget.spend(len(upstream) // 4)
            upstream = (*earlier[-STAGES:], *parent.heredocs, *upstream)
            earlier.append(child)
        redirects = parent.redirects if child in last else () if child.type.endswith("_redirect") else whole
        yield _Place(child, redirects, upstream, bodies if kind == "heredoc_redirect" else ())


def _redirects_of(node: Node) -> tuple[Node, ...]:
    return tuple(child for child in node.children if child.type.endswith("_redirect"))

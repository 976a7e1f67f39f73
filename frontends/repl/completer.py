"""This module completes `@name` and `/command` in the REPL, and a command's arguments as a shell would."""

import re
from collections.abc import Iterator

import click
from click.shell_completion import ShellComplete, split_arg_string
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cosd.frontends.display import plain, tool_text
from cosd.protocol import work
from cosd.protocol.work import WorkItem

from . import paths
from .feed import Feed

OWN_COMMANDS = {
    "show": "Unfold an item of work, such as w12.",
    "file": "Attach files to your next message.",
    "help": "The keys and the commands.",
    "quit": "Leave. The members work on.",
}

_MENTION = re.compile(r"(?:^|\s)@([^\s@]*)$")
_BEFORE_A_PATH = re.compile(r"/file |/(?:say|run) (?:.* )?(?:--file[ =]|-f )(?:\\.|\S)*+$")


class RoomCompleter(Completer):
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        root = click.get_current_context().find_root().command
        assert isinstance(root, click.Group)
        self._cos = root

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        cos = self._cos
        before = document.text_before_cursor[-2000:]
        if _BEFORE_A_PATH.match(before):
            yield from paths.complete(before)
        elif mention := _MENTION.search(before):
            names = {member.name: member.role for member in self._feed.status.members} | {"all": "everyone"}
            yield from _offer(names, mention[1])
        elif re.fullmatch(r"/\w*", before):
            context = click.Context(cos)
            commands = filter(None, (cos.get_command(context, name) for name in cos.list_commands(context)))
            yield from _offer(
                {c.name or "": c.get_short_help_str(60) for c in commands} | OWN_COMMANDS, before[1:]
            )
        elif item := re.fullmatch(r"/show +(\w*)", before):
            items = (each for each in self._feed.shown_items if not each.gone)
            yield from _offer({each.id: _describe(each) for each in items}, item[1])
        elif before.startswith("/") and complete_event.completion_requested:
            words = split_arg_string(before[1:])
            if before[-1].isspace():
                words.append("")
            *given, typed = words
            shell = ShellComplete(cos, {}, "cos", "")
            found = shell.get_completions(["--room", self._feed.status.room, *given], typed)
            yield from _offer({each.value: each.help or "" for each in found if each.type == "plain"}, typed)


def _describe(item: WorkItem) -> str:
    state = item.status if item.status == work.FAILED else item.kind
    return f"{item.member}, {state}: {item.title[:60] or tool_text.start(item)[:60]}".removesuffix(": ")


def _offer(candidates: dict[str, str], typed: str) -> Iterator[Completion]:
    for word, about in candidates.items():
        if word.startswith(typed):
            yield Completion(f"{word} ", -len(typed), display=word, display_meta=plain.line(about))

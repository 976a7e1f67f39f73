"""This module completes `@name` and `/command` in the REPL, whether the command is cosd's or an agent's.

It completes the arguments of a `cos` command as a shell would.
"""

import re
from collections.abc import Iterator

import click
from click.shell_completion import ShellComplete, split_arg_string
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cosd.frontends.display import plain, tool_text
from cosd.protocol import work
from cosd.protocol.client import Client
from cosd.protocol.work import WorkItem
from cosd.rules.agent_commands import typed_name

from . import agent_commands, paths
from .feed import Feed

OWN_COMMANDS = {
    "show": "Unfold an item of work, such as w12.",
    "file": "Attach files to your next message.",
    "help": "The keys and the commands.",
    "quit": "Leave. The members work on.",
}

_MENTION = re.compile(r"(?:^|\s)@([^\s@]*)$")
_BEFORE_A_PATH = re.compile(r"/file |/(?:say|run) (?:.* )?(?:--file[ =]|-f )(?:\\.|\S|(?!))*+$")
_AGENTS_COMMAND = re.compile(r"(?:/|@(?P<member>[^\s@]+?)[,:]?\s+)/(?P<typed>\S*)")
_FIRST_ARGUMENT = re.compile(r"(?P<to>/|@(?P<member>[^\s@]+?)[,:]?\s+)?/(?P<command>\w+) +(?P<typed>\S*)")
_NOT_FOR_A_PROMPT = ("completion", "hook", "mcp")
"""These `cos` commands serve a shell or another program, so they are not offered."""


def is_cosds(line: str) -> bool:
    """Return whether a line that begins with a slash names a command of `cos` or of the REPL."""
    name, cos = typed_name(line), _root_command()
    return name in (*OWN_COMMANDS, "exit", "") or cos.get_command(click.Context(cos), name) is not None


def _takes_cos_arguments(line: str) -> bool:
    name, cos = typed_name(line), _root_command()
    return line.startswith("/") and (name == "help" or cos.get_command(click.Context(cos), name) is not None)


def _root_command() -> click.Group:
    root = click.get_current_context().find_root().command
    assert isinstance(root, click.Group)
    return root


class RoomCompleter(Completer):
    def __init__(self, feed: Feed, client: Client) -> None:
        self._feed = feed
        self._client = client
        self._cos = _root_command()
        self._listed: dict[tuple[str | None, int], dict[str, str]] = {}

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        cos = self._cos
        before = document.text_before_cursor[-2000:]
        if _BEFORE_A_PATH.match(before):
            yield from paths.complete(before)
        elif mention := _MENTION.search(before):
            names = {member.name: member.role for member in self._feed.status.members} | {"all": "everyone"}
            yield from _offer(names, mention[1])
        elif found_command := _AGENTS_COMMAND.fullmatch(before):
            yield from _offer(self._agents_commands(found_command["member"]), found_command["typed"])
        elif re.fullmatch(r"/\S*", before):
            context = click.Context(cos)
            useful = (name for name in cos.list_commands(context) if name not in _NOT_FOR_A_PROMPT)
            commands = filter(None, (cos.get_command(context, name) for name in useful))
            cosds = {c.name or "": c.get_short_help_str(60) for c in commands} | OWN_COMMANDS
            taken = {*cosds, *_NOT_FOR_A_PROMPT}
            agents = {name: about for name, about in self._agents_commands(None).items() if name not in taken}
            yield from _offer(cosds | agents, before[1:])
        elif item := re.fullmatch(r"/show +(\w*)", before):
            items = (
                each for each in (*self._feed.running.values(), *self._feed.shown_items) if not each.gone
            )
            yield from _offer({each.id: _describe(each) for each in items}, item[1])
        elif (argument := _FIRST_ARGUMENT.fullmatch(before)) and (argument["to"] or not is_cosds(before)):
            if complete_event.completion_requested and not self._feed.trouble:
                values = agent_commands.values_for(self._client, argument["member"], argument["command"])
                yield from _offer(values, argument["typed"])
        elif complete_event.completion_requested and _takes_cos_arguments(before):
            words = split_arg_string(before[1:])
            if before[-1].isspace():
                words.append("")
            *given, typed = words
            shell = ShellComplete(cos, {}, "cos", "")
            found = shell.get_completions(["--room", self._feed.status.room, *given], typed)
            yield from _offer({each.value: each.help or "" for each in found if each.type == "plain"}, typed)

    def _agents_commands(self, member: str | None) -> dict[str, str]:
        """Describe each command of a member's. The daemon is asked again only after the room has changed."""
        key = (member, self._feed.status.cursor)
        if key not in self._listed and not self._feed.trouble:
            listed = agent_commands.of_member(self._client, member)
            about = {
                each.name: f"{listed.member}: {each.description or each.hint}" for each in listed.commands
            }
            self._listed = {key: about}
        return self._listed.get(key, {})


def _describe(item: WorkItem) -> str:
    state = item.status if item.status == work.FAILED else item.kind
    return f"{item.member}, {state}: {item.title[:60] or tool_text.start(item)[:60]}".removesuffix(": ")


def _offer(candidates: dict[str, str], typed: str) -> Iterator[Completion]:
    for word, about in candidates.items():
        if word.startswith(typed):
            yield Completion(f"{word} ", -len(typed), display=word, display_meta=plain.line(about))

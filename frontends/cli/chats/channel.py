"""`cos channel` sets up, tests and lists the chat services."""

import os
import sys

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, note
from cosd.protocol.chats import LOCAL, ChannelView
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.chats import ListChannels, TestChannel
from cosd.protocol.shapes import ShapeError, find_name
from cosd.system import documents
from cosd.system.channel_kinds import BUILT_IN, ChannelKind, find_kind, kind_called, plugged_in
from cosd.system.home import write_atomically
from cosd.system.process import environment
from cosd.system.settings import chat_config, config

TEST_SECONDS = 90


@click.group()
def channel() -> None:
    """Set up and test a connection to Feishu, Slack or Matrix."""


@channel.add_command
@command(in_room=False)
@click.argument("kind_name", metavar="KIND")
@click.option("--name", help="Name the channel. The default is KIND.")
@click.option(
    "--set",
    "pairs",
    multiple=True,
    metavar="KEY=VALUE",
    help="Give a setting now, instead of at a prompt. May be repeated.",
)
def add(cos: Invocation, kind_name: str, name: str | None, pairs: tuple[str, ...]) -> None:
    """Walk through setting up feishu, lark-cli, slack or matrix.

    Secrets are read from environment variables or asked for, and are saved in secrets.toml in cosd's home.
    """
    from cosd.frontends.keys import at_terminal

    kind_name = kind_called(kind_name)
    kind = find_kind(kind_name)
    name = name or kind_name
    interactive = at_terminal() and not cos.as_json
    if kind is None or kind_name == LOCAL:
        kinds = ", ".join(each for each in (*BUILT_IN, *plugged_in()) if each != LOCAL)
        raise CosdError(Code.NOT_FOUND, f'There is nothing to set up for "{kind_name[:40]}". Kinds: {kinds}.')
    before = config.load(cos.home)
    if taken := find_name(name, before.channels):
        raise CosdError(
            Code.CONFLICT, f"{cos.home.config} has the channel {taken}. Edit it there, or give --name."
        )
    note(f"{kind.guide}\n")
    settings = _settings(kind, dict(pair.partition("=")[::2] for pair in pairs), interactive)
    text = documents.read_text(cos.home.config).rstrip() + "\n\n" if cos.home.config.exists() else ""
    is_first = "chats" not in map(str.lower, documents.parse_toml(text))
    text += chat_config.as_toml(f"channels.{name}", {"kind": kind_name} | settings)
    if is_first:
        text += "\n" + chat_config.as_toml("chats", {"channel": name})
    try:
        config.parse(text)
    except ShapeError as problem:
        raise CosdError(
            Code.INVALID, f"Nothing was changed: {problem}. Give each with --set KEY=VALUE."
        ) from None
    secrets = _secrets(kind, interactive)
    cos.home.prepare()
    if secrets:
        chat_config.store_secrets(cos.home, name, secrets)
    write_atomically(cos.home.config.resolve(), text.encode())
    note(f"Wrote [channels.{name}] to {cos.home.config}{', as the default channel' if is_first else ''}.")
    _test(cos, name)


@channel.add_command
@command(in_room=False)
@click.argument("name", shell_complete=completions.channels)
def test(cos: Invocation, name: str) -> None:
    """Test a channel's credentials and connection, without posting.

    The channel's bridge restarts, and reads its secrets again.
    """
    _test(cos, name)


@channel.add_command
@command("list", in_room=False)
def list_(cos: Invocation) -> None:
    """List the channels, and the state of each."""
    from cosd.frontends.display import widgets

    channels = cos.client.call(ListChannels())
    rows = [(each.name, each.kind, _state(each), str(each.waiting or ""), each.trouble) for each in channels]
    cos.show(channels, lambda: widgets.table(*rows, header=("CHANNEL", "KIND", "STATE", "JOBS", "")))


def try_channel(cos: Invocation, name: str, *, restart: bool) -> str:
    cos.client.timeout = TEST_SECONDS
    return cos.client.call(TestChannel(name, restart, environment.for_member(os.environ)))


def _state(view: ChannelView) -> str:
    if view.listening:
        return "listening"
    return "running" if view.running else "idle"


def _test(cos: Invocation, name: str) -> None:
    if sys.stderr.isatty():
        note(f"Logging in to {name}.")
    said = try_channel(cos, name, restart=True)
    cos.tell({"name": name, "detail": said}, f"{name} works. {said}")


def _settings(kind: ChannelKind, given: dict[str, str], interactive: bool) -> dict[str, str]:
    """Return the given settings, and any that the owner types and that differ from their defaults."""
    asked = {
        key: click.prompt(setting.about, setting.default, err=True)
        for key, setting in kind.settings.items()
        if interactive and not find_name(key, given)
    }
    return given | {key: value for key, value in asked.items() if value != kind.settings[key].default}


def _secrets(kind: ChannelKind, interactive: bool) -> dict[str, str]:
    secrets = {}
    for key, secret in kind.secrets.items():
        value = os.environ.get(secret.variable, "")
        if not value and interactive:
            value = click.prompt(secret.about, hide_input=True, err=True)
        if not value.strip():
            raise CosdError(
                Code.INVALID, f"Nothing was changed: set {secret.variable}, or run this on a terminal."
            )
        secrets[key] = value.strip()
    return secrets

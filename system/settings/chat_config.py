"""This module checks the tables of `config.toml` that are about chats, and finds the channels' secrets.

Secrets never stand in `config.toml`. They come from `secrets.toml`, or else from the environment.
"""

import os
import re
import shutil
import stat
from collections.abc import Mapping
from typing import Annotated, ClassVar, NamedTuple, TypeVar

import orjson
from msgspec import Meta, Struct

from cosd.protocol import times
from cosd.protocol.chats import LARK_CLI, LOCAL, ChatPolicy, Escalation, Service
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.shapes import ShapeError, convert, find_name
from cosd.system import documents
from cosd.system.channel_kinds import BUILT_IN, ChannelKind, find_kind, kind_called, plugged_in
from cosd.system.home import Home, write_atomically

T = TypeVar("T")
People = dict[str, str | dict[str, str]]
Tables = dict[str, dict[str, str]]


class ChatSettings(Struct, frozen=True):
    auto: bool = True
    channel: str | None = None
    retention_hours: Annotated[float, Meta(ge=0, le=100_000)] = 1
    dissolve_answered: bool = False


class Escalate(Struct, frozen=True):
    ALIASES: ClassVar = {"delay": "after", "to": "owner", "ownerid": "owner"}

    channel: str
    owner: str
    after: str = "2m"


class ChannelConfig(NamedTuple):
    name: str
    kind_name: str
    kind: ChannelKind
    settings: dict[str, str]
    variables: dict[str, str]
    """This maps each secret to the environment variable that is read if `secrets.toml` lacks it."""


def channels(tables: Tables) -> dict[str, ChannelConfig]:
    """Return every usable channel by name. `local` and `lark-cli` are there even without a table."""
    built_in = {name: _channel(name, {}) for name in (LOCAL, LARK_CLI)}
    configured = {name: _channel(name, table) for name, table in tables.items()}
    for name in built_in:
        spelled = find_name(name, configured)
        if spelled and configured[spelled].kind_name == name:
            built_in[name] = configured[spelled]._replace(name=name)
    return built_in | {name: each for name, each in configured.items() if each.kind_name != LOCAL}


def _channel(name: str, table: dict[str, str]) -> ChannelConfig:
    kind_name = kind_called(_entry(table, "kind", name).strip())
    kind = find_kind(kind_name)
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise ShapeError(f"channels.{name[:50]} needs a name of up to 40 letters, digits, _ and -")
    is_misnamed = name.lower() != LOCAL if kind_name == LOCAL else name == LOCAL
    if kind is None or is_misnamed:
        kinds = [each for each in (*BUILT_IN, *plugged_in()) if each != LOCAL]
        raise ShapeError(f"channels.{name}.kind must be one of {', '.join(kinds)}")
    known = ["kind", *kind.settings, *(f"{secret}_env" for secret in kind.secrets)]
    given = {find_name(key, [*known, *kind.secrets]) or key: value.strip() for key, value in table.items()}
    if len(given) < len(table):
        raise ShapeError(f"channels.{name} gives a key twice, in two spellings")
    given.pop("kind", None)
    variables = {key: given.pop(f"{key}_env", secret.variable) for key, secret in kind.secrets.items()}
    for key in given.keys() - kind.settings.keys():
        if key in kind.secrets:
            raise ShapeError(
                f"channels.{name}.{key} is a secret; move it to {variables[key]}, or to secrets.toml"
            )
        raise ShapeError(f"channels.{name}.{key} is not a known key (the keys there are {', '.join(known)})")
    settings = {key: given.get(key) or setting.default or "" for key, setting in kind.settings.items()}
    for key, value in settings.items():
        if not value or (key == "url" and not re.match("https?://", value, re.IGNORECASE)):
            raise ShapeError(f"channels.{name}.{key} is missing or wrong ({kind.settings[key].about})")
    return ChannelConfig(name, kind_name, kind, settings, variables)


def _entry(table: Mapping[str, T], name: str, default: T) -> T:
    """Return a table's entry for a name, however the owner has spelled the name there."""
    key = find_name(name, table)
    return default if key is None else table[key]


def policy(settings: ChatSettings, configured: Mapping[str, ChannelConfig], people: People) -> ChatPolicy:
    default = None if settings.channel is None else find_name(settings.channel, configured)
    if settings.channel is not None and default is None:
        raise ShapeError(f"chats.channel must be one of {', '.join(configured)}")
    services = {
        name: Service(
            c.kind.id_pattern, c.kind.id_form, c.kind.name_chars, c.kind.most_people, _contacts(c, people)
        )
        for name, c in configured.items()
    }
    return ChatPolicy(settings.auto, settings.retention_hours, settings.dissolve_answered, default, services)


def _contacts(channel: ChannelConfig, people: People) -> dict[str, str]:
    """Map people's names to their ids in a channel.

    A bare id counts in every channel whose ids look like it.
    """
    contacts = {}
    for name, ids in people.items():
        person = (ids if isinstance(ids, str) else _entry(ids, channel.name, "")).strip()
        if re.fullmatch(channel.kind.id_pattern, person):
            contacts[name] = person
        elif person and not isinstance(ids, str):
            raise ShapeError(f"people.{name}.{channel.name} must be {channel.kind.id_form}")
    return contacts


def escalation(table: Escalate | None, chats: ChatPolicy) -> Escalation | None:
    if table is None:
        return None
    channel = find_name(table.channel, chats.services)
    seconds = times.duration(f"{table.after}s" if table.after.isdigit() else table.after)
    if channel is None or channel == LOCAL:
        raise ShapeError("escalate.channel must name a channel other than local")
    service = chats.services[channel]
    owner = _entry(service.contacts, table.owner, table.owner.strip())
    if not re.fullmatch(service.id_pattern, owner):
        raise ShapeError(f"escalate.owner must be {service.id_form}, or a name in [people]")
    if seconds is None:
        raise ShapeError('escalate.after must be a duration, as "90s" or "5m"')
    return Escalation(channel, owner, seconds)


def default_for_files(chats: ChatPolicy, env: Mapping[str, str]) -> str:
    """Return the default channel of `cos chat create`, which prefers lark-cli if that is installed.

    The scripts that call that command were written for lark-cli.
    """
    if chats.channel:
        return chats.channel
    return LARK_CLI if shutil.which(LARK_CLI, path=env.get("PATH", os.defpath)) else LOCAL


# Secrets


def stored_secrets(home: Home) -> Tables:
    """Read `secrets.toml`. A file that other users can read is refused."""
    try:
        if stat.S_IMODE(home.secrets.stat().st_mode) & 0o077:
            raise ShapeError(f"others may read it. Run `chmod 600 {home.secrets}`")
        parsed = documents.parse_toml(documents.read_text(home.secrets))
        try:
            return convert(parsed, Tables)
        except ShapeError:  # Its text could show a secret.
            raise ShapeError("it must hold a table for each channel, with texts in quotes") from None
    except FileNotFoundError:
        return {}
    except (ShapeError, OSError) as error:
        raise CosdError(Code.BAD_CONFIG, f"{home.secrets} cannot be used: {error}.") from None


def stored_secrets_of(home: Home, channel: ChannelConfig) -> dict[str, str]:
    """Return those of a channel's secrets that `secrets.toml` holds."""
    table = _entry(stored_secrets(home), channel.name, {}) if channel.variables else {}
    return {key: value for key in channel.variables if (value := _entry(table, key, ""))}


def secrets_for(home: Home, channel: ChannelConfig, env: Mapping[str, str]) -> dict[str, str]:
    """Return all of a channel's secrets, or raise an error that says where to put the missing one."""
    stored = stored_secrets_of(home, channel)
    found = {key: (stored.get(key) or env.get(name, "")).strip() for key, name in channel.variables.items()}
    for key, value in found.items():
        if not value or not (value.isascii() and value.isprintable()):
            raise CosdError(
                Code.BAD_CONFIG,
                f"The channel {channel.name} has no usable {key}. Set {channel.variables[key]}, or "
                f"put it under [{channel.name}] in {home.secrets}; "
                f"then run `cos channel test {channel.name}`.",
            )
    return found


def store_secrets(home: Home, channel: str, secrets: dict[str, str]) -> None:
    tables = stored_secrets(home) | {channel: secrets}
    write_atomically(home.secrets, "\n".join(as_toml(name, table) for name, table in tables.items()).encode())


def as_toml(name: str, table: Mapping[str, str]) -> str:
    """Write one TOML table of strings. A JSON string is a valid TOML string, so orjson does the quoting."""
    return "".join(
        [f"[{name}]\n", *(f"{key} = {orjson.dumps(value).decode()}\n" for key, value in table.items())]
    )

"""This module describes each kind of channel, as far as that is possible without importing a vendor's SDK."""

import functools
from typing import NamedTuple

from cosd.protocol.shapes import find_name

ENTRY_POINTS = "cosd.channels"


class Setting(NamedTuple):
    about: str
    default: str | None = None


class Secret(NamedTuple):
    about: str
    variable: str


class ChannelKind(NamedTuple):
    """A kind of chat service. A plug-in adds one with an entry point in the group `cosd.channels`."""

    factory: str
    """This names a `cosd.bridges.channels.base.Channel` as `module:Class`. Only the bridge imports it."""
    id_pattern: str
    id_form: str
    name_chars: int
    most_people: int
    settings: dict[str, Setting] = {}
    secrets: dict[str, Secret] = {}
    guide: str = ""
    """`cos channel add` prints these steps for the owner to take first."""
    extra: str = ""
    """This optional extra of the cosd package installs the vendor's SDK."""


_LARK_SCOPES = """\
  im:chat:create                 make groups
  im:chat:read                   find a group again after a crash
  im:chat.members:write_only     add people
  im:chat:delete                 dissolve groups
  im:message:send_as_bot         post
  im:message:readonly            read the history after an outage
  im:message.group_msg           hear replies that mention nobody"""


def _lark(factory: str, guide: str) -> ChannelKind:
    return ChannelKind(factory, "ou_[A-Za-z0-9]+", "ou_xxxxx", 60, 50, guide=guide)


BUILT_IN = {
    "local": _lark("", ""),
    "feishu": _lark(
        "cosd.bridges.channels.feishu:Feishu",
        f"""\
In the developer console of Feishu or Lark, make a custom app and turn on its bot. Add these scopes:
{_LARK_SCOPES}
Under Events and Callbacks choose the long connection for both, and subscribe to the event
im.message.receive_v1 and the callback card.action.trigger. Publish a version that is available to the
people whom you will ask. Give cosd an app of its own: an app's events are shared out among its listeners.""",
    )._replace(
        settings={
            "app_id": Setting("App ID, as cli_..."),
            "url": Setting("API address; for Lark, https://open.larksuite.com", "https://open.feishu.cn"),
        },
        secrets={"app_secret": Secret("App secret", "FEISHU_APP_SECRET")},
        extra="feishu",
    ),
    "lark-cli": _lark(
        "cosd.bridges.channels.lark_cli:LarkCli",
        f"""\
Install lark-cli, and set it up with `lark-cli config init`. Its app needs these scopes:
{_LARK_SCOPES}
For `cos chat ask`, it must also subscribe to im.message.receive_v1 by long connection.""",
    )._replace(settings={"program": Setting("The program", "lark-cli")}),
    "slack": ChannelKind(
        "cosd.bridges.channels.slack:Slack",
        "[UW][A-Z0-9]{2,}",
        "a member ID, as U012AB3CD",
        80,
        100,
        settings={"url": Setting("API address", "https://slack.com/api/")},
        secrets={
            "bot_token": Secret("Bot token, as xoxb-...", "SLACK_BOT_TOKEN"),
            "app_token": Secret("App-level token, as xapp-...", "SLACK_APP_TOKEN"),
        },
        guide="""\
At api.slack.com/apps, make an app. Turn on Socket Mode, with an app-level token that has connections:write.
Turn on Interactivity, and subscribe to the bot event message.groups. Give the bot these scopes:
  groups:write      make, fill and archive private channels
  groups:read       find a channel again after a crash
  groups:history    hear replies, and read the history after an outage
  chat:write        post
Then install it in your workspace.""",
        extra="slack",
    ),
    "matrix": ChannelKind(
        "cosd.bridges.channels.matrix:Matrix",
        r"@[!-9;-~]+:[A-Za-z0-9.:\[\]-]+",
        "a full user ID, as @name:example.org",
        255,
        100,
        settings={"url": Setting("Homeserver, as https://matrix.example.org")},
        secrets={"access_token": Secret("The bot account's access token", "MATRIX_ACCESS_TOKEN")},
        guide="""\
Register an account for cosd, apart from your own, and log it in to get an access token:
  curl HOMESERVER/_matrix/client/v3/login -d @login.json
where login.json holds
  {"type": "m.login.password", "identifier": {"type": "m.id.user", "user": "NAME"}, "password": "..."}
It needs no scopes, only the right to make rooms. Its rooms are private, and not end-to-end encrypted,
so the homeserver must not be one that encrypts every new room.""",
    ),
}


def find_kind(name: str) -> ChannelKind | None:
    return BUILT_IN.get(name) or plugged_in().get(name)


def kind_called(typed: str) -> str:
    """Return the name of the kind that a person means, or what they typed if there is no such kind."""
    return (
        find_name(typed, BUILT_IN)
        or find_name(typed, plugged_in())
        or {"lark": "feishu"}.get(typed.lower(), typed)
    )


@functools.cache
def plugged_in() -> dict[str, ChannelKind]:
    import importlib.metadata

    return {point.name: point.load() for point in importlib.metadata.entry_points(group=ENTRY_POINTS)}

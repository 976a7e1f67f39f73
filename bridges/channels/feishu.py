"""The channel for Feishu and Lark. Their SDK takes seconds to import, so only this module imports it."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import lark_oapi as sdk
import orjson
import requests
from lark_oapi.core.exception import ObtainAccessTokenException
from lark_oapi.core.token import TokenManager
from lark_oapi.event.callback.model.p2_card_action_trigger import P2CardActionTriggerResponse
from lark_oapi.ws import client as sockets
from lark_oapi.ws.exception import ClientException

from cosd.protocol.chats import Group, Heard

from . import lark
from .base import TIMEOUT_SECONDS, ChannelError, LaterError, seconds
from .lark import Json

log = logging.getLogger(__name__)

_BAD_TOKEN = 99991663
GROUP_CACHE_SECONDS = 600
"""A list of the groups may be this old, since a uuid covers any group that was made after it."""


class Feishu(lark.Lark):
    has_buttons = True

    def __init__(self, settings: dict[str, str], folder: Path) -> None:
        super().__init__(settings, folder)
        self._url = settings["url"].rstrip("/")
        builder = sdk.Client.builder().app_id(settings["app_id"]).app_secret(settings["app_secret"])
        self._client = builder.domain(self._url).timeout(TIMEOUT_SECONDS).build()
        logging.getLogger("Lark").handlers.clear()  # its own would print past the filter for secrets
        self._groups_lock = threading.Lock()
        self._groups: dict[str, str] = {}
        self._listed_at: float | None = None

    def call(self, method: str, path: str, query: Json | None = None, body: Json | None = None) -> Json:
        request = (
            sdk.BaseRequest.builder()
            .http_method(sdk.HttpMethod[method])
            .uri(f"/open-apis{path}")
            .token_types({sdk.AccessTokenType.TENANT})
            .queries([(key, str(value)) for key, value in (query or {}).items()])
            .body(body)
            .build()
        )
        try:
            raw = self._client.request(request).raw
            answer: Json = orjson.loads(raw.content)
        except ObtainAccessTokenException as error:
            raise lark.refusal(error.code, error.msg) from None
        except (OSError, ValueError) as error:
            raise LaterError(f"{self._url} cannot be reached ({type(error).__name__}).") from None
        if raw.status_code >= 500:
            raise LaterError(f"{self._url} answered {raw.status_code}.")
        if answer.get("code") == _BAD_TOKEN:  # the SDK would go on using it until it expires
            TokenManager.cache.set(f"self_tenant_token:{self.settings['app_id']}", "", 0)
        if answer.get("code") != 0:
            reset = {key.lower(): value for key, value in raw.headers.items()}.get("x-ogw-ratelimit-reset")
            code = lark.RATE_LIMITS[0] if raw.status_code == 429 else answer.get("code", -1)
            raise lark.refusal(code, str(answer.get("msg", "")), seconds(reset, 1))
        return answer

    def create(self, key: str, name: str, people: Sequence[str], again: bool) -> Group:
        """The service remembers a uuid for only ten hours, so the key is also put in the description.

        People are added afterwards, since one unknown person would fail the whole creation.
        """
        group = self._find_group(key, GROUP_CACHE_SECONDS) if again else None
        if group is None:
            body = {"name": name, "description": _description(key), "chat_type": "private"}
            created = self.call("POST", "/im/v1/chats", {"user_id_type": "open_id", "uuid": key}, body)
            group = created["data"]["chat_id"]
        query = {"member_id_type": "open_id", "succeed_type": 1}
        answer = self.call("POST", f"/im/v1/chats/{group}/members", query, {"id_list": list(people)})
        added = answer.get("data") or {}
        missed = [*added.get("invalid_id_list", ()), *added.get("not_existed_id_list", ())]
        return Group(group, tuple(person for person in people if person in missed))

    def find(self, key: str, name: str) -> str | None:
        return self._find_group(key, 0)

    def listen(self, connected: Callable[[], None], hear: Callable[[Heard], None]) -> None:
        def message(data: Any) -> None:
            hear(lark.heard_in(_plain(data.event)))

        def press(data: Any) -> Any:
            hear(lark.pressed_in(_plain(data.header), _plain(data.event)))
            return P2CardActionTriggerResponse({"toast": {"type": "info", "content": "Received"}})

        handler = sdk.EventDispatcherHandler.builder("", "")
        handler = (
            handler.register_p2_im_message_receive_v1(message).register_p2_card_action_trigger(press).build()
        )
        socket = sdk.ws.Client(
            self.settings["app_id"],
            self.settings["app_secret"],
            sdk.LogLevel.CRITICAL,
            handler,
            self._url,
            False,
        )
        # The SDK would wait for ever for the connection's address.
        sockets.requests = SimpleNamespace(post=partial(requests.post, timeout=TIMEOUT_SECONDS))
        # The SDK's reader ends with an exception whenever the connection does.
        sockets.loop.set_exception_handler(lambda loop, problem: log.warning("%r", problem.get("exception")))
        try:
            sockets.loop.run_until_complete(_stay_connected(socket, connected))
        except ClientException as error:
            raise ChannelError(f"Feishu refused the long connection: {error}") from None
        except Exception as error:
            raise LaterError(f"The long connection to {self._url} failed ({type(error).__name__}).") from None

    def _find_group(self, key: str, max_age: float) -> str | None:
        with self._groups_lock:
            if self._listed_at is None or time.monotonic() - self._listed_at >= max_age:
                groups = self.pages("/im/v1/chats", {"page_size": 100, "sort_type": "ByCreateTimeAsc"})
                self._groups = {each.get("description", ""): each["chat_id"] for each in groups}
                self._listed_at = time.monotonic()
            return self._groups.get(_description(key))


async def _stay_connected(socket: Any, connected: Callable[[], None]) -> None:
    """The SDK's own `start` tells of no first connection, never returns, and waits minutes to reconnect."""
    await socket._connect()
    connection = socket._conn
    pings = asyncio.create_task(socket._ping_loop())
    try:
        connected()
        await connection.wait_closed()
    finally:
        pings.cancel()
        await connection.close()


def _plain(model: Any) -> Json:
    table: Json = orjson.loads(sdk.JSON.marshal(model))
    return table


def _description(key: str) -> str:
    return f"A temporary chat of cosd's ({key})"

"""Remembers the settings of a fresh conversation, to which a cleared setting goes back."""

import contextlib

from msgspec.structs import replace

from cosd.bridges.acp.stdio.errors import RequestError
from cosd.bridges.common import fields
from cosd.protocol.offers import AgentSettings, Setting
from cosd.system.json_file import JsonFile

from .quirks import OptionQuirks, Request
from .selectors import SessionSelectors


class AgentDefaults:
    def __init__(self, saved: JsonFile[AgentSettings], quirks: OptionQuirks) -> None:
        self._saved = saved
        self._quirks = quirks
        self.known: AgentSettings | None = None
        """They are unknown for a conversation that an earlier release began."""
        self.opened_in: str | None = None
        """The session had this mode when it was last opened."""
        self.options: dict[str, str] = {}

    def on_open(self, present: AgentSettings, *, is_fresh: bool) -> None:
        self.opened_in = present.mode
        if is_fresh:
            self._keep(present)
        self.known = self.known or self._saved.read()
        self.options = present.options | (self.known.options if self.known else {})

    def of(self, setting: Setting) -> str | None:
        default: str | None = getattr(self.known or AgentSettings(mode=self.opened_in), setting)
        return (self._quirks.usual_mode(default) or default) if setting == "mode" else default

    def learn(self, setting: Setting, value: str) -> None:
        """Take the value of a setting that the fresh conversation lacked, before cosd first changes it."""
        if self.known and not getattr(self.known, setting):
            self._keep(replace(self.known, **{str(setting): value}))

    def learn_options(self, present: dict[str, str]) -> None:
        """Take the first value of any option that has appeared since, as with another model."""
        if present.keys() - self.options.keys():
            self.options = present | self.options
            if self.known:
                self._keep(replace(self.known, options=self.options))

    async def ask(self, request: Request, session: str) -> None:
        """A resumed session shows what it remembers, so only a new session shows the agent's defaults."""
        opened = await request("session/new", **self._quirks.session_arguments() | {"mcpServers": []})
        self._keep(SessionSelectors(opened).current)
        if (spare := fields.text(opened, "sessionId")) != session:
            with contextlib.suppress(RequestError):
                await request("session/close", sessionId=spare)

    def _keep(self, defaults: AgentSettings) -> None:
        self.known = defaults
        with contextlib.suppress(OSError):
            self._saved.write(defaults)

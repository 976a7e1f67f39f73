"""The agent's conversation: opening or resuming it, and choosing its mode, model and effort."""

import contextlib
import importlib.metadata
import logging
from typing import Any

from acp import PROTOCOL_VERSION, RequestError, schema
from acp.client.connection import ClientSideConnection

from ...protocol.orders import Briefing
from ...system.workbench import Conversation
from ..agent import Surroundings
from .habits import Habits

log = logging.getLogger(__name__)

AUTH_REQUIRED = -32000

Opened = schema.NewSessionResponse | schema.ResumeSessionResponse | schema.LoadSessionResponse


class ChoiceError(Exception):
    """The agent has no such mode, model or effort. The text follows the program's name."""


class Session:
    def __init__(self, around: Surroundings, habits: Habits, connection: ClientSideConnection) -> None:
        self._launch = around.assignment.launch
        self._slot = around.bench.conversation
        self._habits = habits
        self._connection = connection
        self._options: list[Any] = []
        self._cost = 0.0
        self.id = ""
        self.steering = False
        self.briefing: Briefing | None = None
        """What this conversation has really been told of the room."""
        self.replayed = False
        """It was loaded, so its history comes as updates."""
        self.forgotten = False
        """There was an earlier conversation, and the agent could not take it up."""

    async def open(self) -> None:
        about = schema.Implementation(name="cosd", version=importlib.metadata.version("cosd"))
        hello = await self._connection.initialize(PROTOCOL_VERSION, client_info=about)
        self.steering = bool((hello.field_meta or {}).get("steering", {}).get("supported"))
        earlier = self._slot.read()
        opened = await self._take_up(earlier, hello.agent_capabilities) if earlier else None
        if earlier and opened:
            self.id, self.briefing, self._cost = earlier.session, earlier.briefing, earlier.cost_usd
        else:
            opened = await self._connection.new_session(**self._habits.session_arguments())
            self.id, self.forgotten = opened.session_id, bool(earlier and earlier.briefing)
        await self._configure(opened)

    def remember(self, briefing: Briefing | None) -> None:
        self.briefing = briefing
        if self._slot.read() != (conversation := Conversation(self.id, briefing, self._cost)):
            with contextlib.suppress(OSError):
                self._slot.write(conversation)

    def new_cost(self, total: float) -> float:
        """A program reports the conversation's running total, which a resume may or may not keep."""
        before, self._cost = self._cost, total
        return total - before if total >= before else total

    async def prompt(self, text: str) -> schema.PromptResponse:
        return await self._connection.prompt(self.id, [schema.TextContentBlock(type="text", text=text)])

    async def cancel(self) -> None:
        with contextlib.suppress(OSError):
            await self._connection.cancel(self.id)

    async def steer(self, text: str) -> bool:
        """Whether the running turn took the text."""
        asked = {
            "sessionId": self.id,
            "prompt": [{"type": "text", "text": text}],
            "_meta": {"steering": {"idleBehavior": "promptRequired"}},
        }
        with contextlib.suppress(RequestError, OSError):
            answer = await self._connection.ext_method("session/steering", asked)
            return answer.get("outcome") in ("injected", "startedNewTurn")
        return False

    async def _take_up(self, earlier: Conversation, can: schema.AgentCapabilities | None) -> Opened | None:
        arguments = self._habits.session_arguments()
        try:
            if can and can.session_capabilities and can.session_capabilities.resume is not None:
                return await self._connection.resume_session(session_id=earlier.session, **arguments)
            if can and can.load_session:
                self.replayed = True
                return await self._connection.load_session(session_id=earlier.session, **arguments)
        except RequestError as error:
            if error.code == AUTH_REQUIRED:
                raise
            log.warning("Session %s cannot be resumed: %s %s", earlier.session, error, error.data)
        return None

    async def _configure(self, opened: Opened) -> None:
        launch, self._options = self._launch, opened.config_options or []
        if launch.model and self._habits.takes_model_option:
            await self._choose("model", "model", launch.model)
        if launch.effort:
            await self._choose("thought_level", "effort", launch.effort)
        modes, option = opened.modes, self._option("mode")
        initial = option.current_value if option else modes.current_mode_id if modes else None
        mode = launch.mode or self._habits.usual_mode(initial)
        if mode and modes and not option:
            known = {each.id: each.name for each in modes.available_modes}
            if (found := _match(mode, known)) is None:
                raise _no_such("mode", mode, known)
            await self._connection.set_session_mode(self.id, found)
        elif mode:
            await self._choose("mode", "mode", mode)

    async def _choose(self, category: str, what: str, wanted: str) -> None:
        option = self._option(category)
        if option is None:
            raise ChoiceError(f"offers no choice of {what} here. Leave out --{what}")
        entries: list[Any] = list(option.options)
        known = {each.value: each.name for entry in entries for each in getattr(entry, "options", [entry])}
        found = _match(wanted, known)
        # A program may take more names for its models than it lists.
        if found is None and what != "model":
            raise _no_such(what, wanted, known)
        try:
            changed = await self._connection.set_config_option(option.id, self.id, found or wanted)
        except RequestError:
            if found:
                raise
            raise _no_such(what, wanted, known) from None
        self._options = changed.config_options

    def _option(self, category: str) -> schema.SessionConfigOptionSelect | None:
        selects = (each for each in self._options if isinstance(each, schema.SessionConfigOptionSelect))
        return next((each for each in selects if each.category == category), None)


def _match(wanted: str, known: dict[str, str]) -> str | None:
    loosely = (value for value, name in known.items() if wanted.lower() in (value.lower(), name.lower()))
    return wanted if wanted in known else next(loosely, None)


def _no_such(what: str, wanted: str, known: dict[str, str]) -> ChoiceError:
    return ChoiceError(f'has no {what} "{wanted}". Choose from: {", ".join(list(known)[:40])}')

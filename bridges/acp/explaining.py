"""Words the failures of a running program for the owner: what the program said, and what that means."""

import asyncio

from cosd.protocol.agents.description import AgentDescription
from cosd.system.agents import versions

from .failure_readers import error_message, is_session_unknown
from .failures import TurnFailure, describe_ending, describe_next_start, says_ended
from .options.applier import ChoiceError
from .program import AcpProgram
from .quirks import AgentQuirks
from .stdio.errors import RequestError


class FailureExplainer:
    def __init__(self, agent: AgentDescription | None, quirks: AgentQuirks, title: str) -> None:
        self._agent = agent
        self._quirks = quirks
        self._title = title

    async def explain(self, program: AcpProgram, error: Exception) -> TurnFailure:
        if isinstance(error, ChoiceError):
            return TurnFailure(None, f"{self._title} {error}.")
        kind = self._quirks.failures.kind_of(error) if isinstance(error, RequestError) else None
        return TurnFailure(kind, f"{self._title} {(await program.explain(error)).rstrip('.')}.")

    async def explain_start(self, program: AcpProgram, error: Exception, env: dict[str, str]) -> TurnFailure:
        """A program that exits at once may have met a Node.js that is too old for it."""
        problem = await self.explain(program, error)
        if self._agent and program.exited.is_set() and versions.runs_on_node(self._quirks.argv()[0]):
            advice = await asyncio.to_thread(versions.node_problem, self._agent, env)
            return TurnFailure(problem.kind, f"{advice} {problem.reason}".lstrip())
        return problem

    async def describe_death(self, program: AcpProgram, error: Exception, *, has_responded: bool) -> str:
        """If a round has failed because the agent died, say so and what comes next. Otherwise return ""."""
        if not isinstance(error, RequestError):
            return describe_next_start(self._agent) if program.exited.is_set() else ""
        if says_ended(error_message(error)) or (is_session_unknown(error) and has_responded):
            ending = describe_ending(self._agent, "during the round", await program.logged_ending())
            return f"{ending} {describe_next_start(self._agent)}"
        return ""

    async def describe_restart(self, program: AcpProgram, error: RequestError) -> str:
        """Say why a round's prompt is sent again, to a new process."""
        said = (await self.explain(program, error)).reason
        ending = describe_ending(self._agent, "before this round", await program.logged_ending())
        return f"{said} {ending} cosd starts it again, resumes the conversation and sends the message again."

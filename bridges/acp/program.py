"""Runs one ACP program, and holds its process and its JSON-RPC connection."""

import asyncio
import contextlib
import os
import threading
from collections.abc import AsyncIterator, Callable

from cosd.bridges.common.children import describe_exit
from cosd.bridges.common.driver import BridgeContext
from cosd.bridges.common.output import StderrTail, bounded
from cosd.protocol import limits
from cosd.protocol.ops.bridges import Remark
from cosd.system.process import tree

from .failure_readers import SAY_NOTHING, AgentRetry, error_message
from .failures import readable, says_ended
from .quirks import AgentQuirks, Decide
from .stdio.connection import AcpConnection, MethodHandler
from .stdio.errors import AUTH_REQUIRED, RequestError
from .stdio.transport import StdioTransport

LINE_CHARS = 8000
"""Only this much of a line is searched for a retry or a login."""
LOSSES_SHOWN = 20
IDLE_CPU_SHARE = 0.03
LOG_BYTES = limits.MIB
LOG_SECONDS = 0.1
"""How long stderr may lag behind an error."""
EXIT_SECONDS = 1
"""How long to wait for the exit status of a program that has closed its end."""

NO_RELAY = (
    "[cosd] The requests of its subagents for permission cannot reach you ({}). "
    "If a subagent seems stuck, cancel the round."
)


class AcpProgram:
    def __init__(
        self, context: BridgeContext, quirks: AgentQuirks, on_retry: Callable[[AgentRetry], None]
    ) -> None:
        """Start the program. `on_retry` is called for each retry that shows only on stderr."""
        self._quirks = quirks
        self._on_retry = on_retry
        cwd = context.assignment.launch.cwd
        self._child, self._processes = context.children.spawn(quirks.argv(), cwd, quirks.env())
        self._errors = StderrTail()
        self._noise = StderrTail()
        """What came on stdout and was no frame. Some programs write the reason for a failure there."""
        self._loop = asyncio.get_running_loop()
        self._connection: AcpConnection | None = None
        self._transport: StdioTransport | None = None
        self._link = context.link
        self._work = context.work
        self._logged = 0
        self._losses = 0
        self._relay: asyncio.Task[None] | None = None
        self._logged_ending = ""
        self.exited = asyncio.Event()
        self._draining = threading.Thread(target=self._drain_errors, daemon=True)
        self._draining.start()
        threading.Thread(target=self._wait, daemon=True).start()

    async def connect(self, handler: MethodHandler) -> AcpConnection:
        assert self._child.stdout
        outgoing, protocol = await self._loop.connect_write_pipe(
            lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader()), self._child.stdin
        )
        writer = asyncio.StreamWriter(outgoing, protocol, None, self._loop)
        self._transport = StdioTransport(
            self._child.stdout.fileno(), writer, self._on_noise, self._on_loss, self._pace
        )
        if self.exited.is_set():
            self._transport.note_exit()
        self._connection = AcpConnection(handler, self._transport)
        return self._connection

    @property
    def is_usable(self) -> bool:
        """A program may close its output and live on, or have died so lately that `exited` is not yet set."""
        has_ended = self.exited.is_set() or (self._transport and self._transport.has_ended)
        process = None if has_ended else tree.identify(self._child.pid)
        return process is not None and tree.is_alive(process)

    async def _pace(self) -> None:
        """Keep a flood of tool calls in the pipe, and not in the queue ahead of the round's result."""
        if self._work.is_ahead:
            await asyncio.to_thread(self._work.wait_for_daemon)

    @contextlib.asynccontextmanager
    async def unless_idle(self, seconds: float) -> AsyncIterator[None]:
        """Raise `TimeoutError` in the block once the program has sent and computed nothing for so long."""

        async def watch() -> None:
            assert self._transport
            while True:
                messages, cpu = self._transport.messages_read, await asyncio.to_thread(self._cpu_seconds)
                await asyncio.sleep(seconds)
                used = await asyncio.to_thread(self._cpu_seconds) - cpu
                if self._transport.messages_read == messages and used < IDLE_CPU_SHARE * seconds:
                    return deadline.reschedule(0)

        async with asyncio.timeout(None) as deadline:
            watcher = asyncio.create_task(watch())
            try:
                yield
            finally:
                watcher.cancel()

    def relay_requests(self, session: str, decide: Decide) -> None:
        """Until the program ends, pass on the requests for permission that it does not send over ACP."""

        async def relay() -> None:
            try:
                await self._quirks.relay_requests(self._processes.living, session, decide)
            except OSError as error:
                await asyncio.sleep(EXIT_SECONDS)
                if self.is_usable:
                    self._link.send(Remark(NO_RELAY.format(bounded(str(error), 500))))

        self._relay = asyncio.create_task(relay())

    async def explain(self, error: Exception) -> str:
        """Say what went wrong, as a clause that follows the program's name."""
        if isinstance(error, RequestError):
            said = readable(error_message(error))
            if said in SAY_NOTHING:
                await asyncio.sleep(LOG_SECONDS)
                said = f"{said}. Its log ends: {self._errors.text()}" if self._errors.text() else said
            return bounded(f"said: {said}", 4000)
        if isinstance(error, OSError):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.exited.wait(), EXIT_SECONDS)
        status = self._child.returncode
        stderr = self._errors.text() or self._noise.text()
        if status is not None:
            what = describe_exit(status)
        elif self._transport and self._transport.gave_up:
            what = self._transport.gave_up
        elif isinstance(error, TimeoutError):
            what = "did not answer in time"
        else:
            what = bounded(f"does not speak ACP as expected ({error})", 1000)
        return f"{what}: {stderr}" if stderr else what

    async def logged_ending(self) -> str:
        """Return the latest line on stderr that tells of a process's end, such as an adapter's agent."""
        await asyncio.sleep(LOG_SECONDS)
        return self._logged_ending

    async def end(self) -> None:
        """End the program, and also its MCP server and helpers, which some programs leave running."""
        if self._relay:
            self._relay.cancel()
        await asyncio.to_thread(self._processes.end)
        if self._connection:
            await self._connection.close()
        assert self._child.stdout
        self._child.stdout.close()

    def _cpu_seconds(self) -> float:
        return sum(tree.cpu_seconds(process) for process in self._processes.living())

    def _wait(self) -> None:
        self._child.wait()
        self._draining.join(0.2)
        self._loop.call_soon_threadsafe(self._on_exit)

    def _on_exit(self) -> None:
        self.exited.set()
        if self._transport:
            self._transport.note_exit()

    def _on_noise(self, text: str) -> None:
        data = f"{text}\n".encode(errors="replace")
        self._noise.add(data)
        self._look_for_login(text[:LINE_CHARS])
        self._keep_in_log(data)

    def _look_for_login(self, line: str) -> None:
        if self._transport and self._quirks.failures.asks_for_login(line):
            said = "Authentication required. It waits for a person to sign in."
            self._transport.fail_requests({"code": AUTH_REQUIRED, "message": said})

    def _on_loss(self, what: str) -> None:
        """The owner is told of the first few losses, and then of ever fewer."""
        self._keep_in_log(f"It {what}\n".encode(errors="replace"))
        self._losses += 1
        if self._losses <= LOSSES_SHOWN:
            self._link.send(Remark(bounded(f"[cosd] The agent {what}", 4000)))
        elif self._losses.bit_count() == 1:
            self._link.send(
                Remark(f"[cosd] {self._losses} of the agent's messages were not read whole so far.")
            )

    def _keep_in_log(self, data: bytes) -> None:
        if self._logged < LOG_BYTES:
            with contextlib.suppress(OSError):
                self._logged += os.write(2, data[:LOG_BYTES])

    def _drain_errors(self) -> None:
        """Scan stderr for retries, and copy it into the bridge's log up to a limit."""
        assert self._child.stderr
        rest = b""
        with self._child.stderr as pipe:
            while data := pipe.read(64 * limits.KIB):
                self._errors.add(data)
                self._keep_in_log(data)
                *lines, rest = (rest + data).split(b"\n")
                rest = rest[-LOG_BYTES:]
                for line in lines:
                    text = line[:LINE_CHARS].decode(errors="replace")
                    if says_ended(text):
                        self._logged_ending = bounded(text.strip(), 500)
                    if retry := self._quirks.failures.retry_logged(text):
                        self._loop.call_soon_threadsafe(self._on_retry, retry)

"""The driver for a `command` member, which is any program, run once in each round."""

import codecs
import contextlib
import errno
import os
import selectors
import subprocess
import threading
from collections.abc import Callable

from cosd.bridges.common.children import describe_exit, describe_spawn_error
from cosd.bridges.common.driver import AgentDriver, BridgeContext
from cosd.bridges.common.limit_resets import limit_from
from cosd.bridges.common.output import ReplyBuffer, StderrTail, bounded
from cosd.protocol import work
from cosd.protocol.chief import ROOM
from cosd.protocol.ops.bridges import Attach, StreamText
from cosd.protocol.orders import RoundOrder
from cosd.protocol.values import Fault, RoundResult
from cosd.rules.room.core.views import prompt

_CHUNK = 64 * 1024
_PIPE_CHUNKS = 16
"""The most that a pipe can hold when its writer exits."""


class CommandDriver(AgentDriver):
    def __init__(self, context: BridgeContext) -> None:
        super().__init__(context)
        self._run: _Run | None = None

    def start(self) -> None:
        self.context.link.attach(Attach(files=True))

    def begin(self, order: RoundOrder) -> None:
        try:
            self._run = _Run(self.context, order)
        except (OSError, ValueError) as error:
            self._run = None
            problem = describe_spawn_error(self.context.assignment.launch, error)
            is_lasting = isinstance(error, OSError) and error.errno != errno.E2BIG
            fault = Fault("program", "Once that is mended, answer retry.") if is_lasting else None
            self.context.finish(RoundResult(order.id, "failed", error=problem, fault=fault))

    def cancel(self) -> None:
        if self._run:
            self._run.cancel()


def variables(order: RoundOrder) -> dict[str, str]:
    """Return the environment variables that tell the program about its round."""
    main = order.letters[-1]
    return {
        "COSD_FROM": main.sender,
        "COSD_MESSAGE": main.id,
        "COSD_KIND": main.kind.value,
        "COSD_TASK": str(main.task),
        "COSD_ABOUT": main.about,
        "COSD_ADVICE": main.note if order.briefing.room == ROOM else "",
        "COSD_GOAL": order.briefing.goal.replace("\0", ""),
        "COSD_OUTCOME": main.outcome or "",
        "COSD_RESUMED": "1" if order.resumed else "",
        "COSD_MEMBER": order.briefing.name,
        "COSD_INSTRUCTIONS": bounded(order.briefing.instructions.replace("\0", ""), 130_000),
        "COSD_CONTINUES": main.continues,
        "COSD_OWNER_WORDS": bounded(
            "\n\n".join(map(prompt.render_words, order.words)).replace("\0", ""), 130_000
        ),
        "COSD_FILES": "\n".join(file.path for each in order.letters for file in each.files if not file.gone),
        "COSD_NEWS": bounded("\n".join(order.news).replace("\0", ""), 32_000),
    }


class _Run:
    """One round's process. The round ends when the process exits, even if a child keeps its pipes open."""

    def __init__(self, context: BridgeContext, order: RoundOrder) -> None:
        launch = context.assignment.launch
        self._context = context
        self._order = order
        self._child, self._processes = context.children.spawn(
            launch.argv, launch.cwd, context.env | variables(order)
        )
        folder = context.member_dir
        self._output = ReplyBuffer(folder.path / f"reply-{order.id}.txt", folder.running_output(order.id))
        self._errors = StderrTail(copy=folder.running_errors(order.id))
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._error_decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._kept_errors = context.work.begin(work.OUTPUT, title="its command (stderr)")
        self._killer: threading.Thread | None = None
        self._exited, exit_signal = os.pipe()
        _in_background(self._feed)
        _in_background(lambda: self._close_on_exit(exit_signal))
        _in_background(self._collect)

    def cancel(self) -> None:
        if self._killer is None and self._child.returncode is None:
            self._killer = threading.Thread(target=self._processes.end, daemon=True)
            self._killer.start()

    def _feed(self) -> None:
        assert self._child.stdin
        data = memoryview(prompt.render_plain(self._order).encode())
        with contextlib.suppress(BrokenPipeError), self._child.stdin as stdin:
            while data:
                data = data[stdin.write(data) :]

    def _close_on_exit(self, descriptor: int) -> None:
        self._child.wait()
        os.close(descriptor)

    def _collect(self) -> None:
        assert self._child.stdout and self._child.stderr
        with selectors.DefaultSelector() as pipes, self._child.stdout as out, self._child.stderr as err:
            pipes.register(out, selectors.EVENT_READ, self._take_output)
            pipes.register(err, selectors.EVENT_READ, self._take_errors)
            pipes.register(self._exited, selectors.EVENT_READ, None)
            while self._exited in pipes.get_map():
                _pump(pipes, None)
            os.close(self._exited)
            for _ in range(_PIPE_CHUNKS):
                _pump(pipes, 0)
            self._end_errors(self._child.returncode)
            self._context.finish(self._result(self._child))
            # A pipe that nobody reads would block, or kill, what the program left running.
            while pipes.get_map():
                _pump(pipes, None, discard=True)

    def _take_errors(self, data: bytes) -> None:
        self._context.member_dir.note_output()
        self._errors.add(data)
        self._context.work.change(self._kept_errors, add=self._error_decoder.decode(data))

    def _end_errors(self, exit_status: int) -> None:
        """The reply has the command's stdout, and only the last of its stderr."""
        if not self._kept_errors.header.revision:
            return
        rest = self._error_decoder.decode(b"", final=True)
        if self._killer:
            self._context.work.change(self._kept_errors, add=rest, status=work.UNFINISHED)
        else:
            self._context.work.change(
                self._kept_errors, add=rest, status=work.COMPLETED, exit_status=exit_status
            )

    def _take_output(self, data: bytes) -> None:
        self._context.member_dir.note_output()
        text = self._decoder.decode(data)
        is_streamed = text and not self._output.overflowing
        self._output.add(text)  # Whatever a watcher sees is on disk already, where `cos forget` finds it.
        if is_streamed:
            self._context.link.send(StreamText(self._order.id, text))

    def _result(self, child: subprocess.Popen[bytes]) -> RoundResult:
        self._output.add(self._decoder.decode(b"", final=True))
        if self._killer:
            self._killer.join()
            return RoundResult(self._order.id, "cancelled", self._output.text())
        if child.returncode == 0:
            return RoundResult(self._order.id, "done", self._output.text())
        said = self._errors.text()
        ending = describe_exit(child.returncode)
        error = f"It {ending}: {said}" if said else f"It {ending}."
        limit = limit_from(said or error, self._context.env) if child.returncode == os.EX_TEMPFAIL else None
        return RoundResult(self._order.id, "failed", self._output.text(), error, limit=limit)


def _pump(pipes: selectors.BaseSelector, timeout: float | None, *, discard: bool = False) -> None:
    for key, _ in pipes.select(timeout):
        data = os.read(key.fd, _CHUNK)
        if not data:
            pipes.unregister(key.fileobj)
        elif not discard:
            key.data(data)


def _in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()

"""The channel for Feishu and Lark through lark-cli, as the bot of the app that lark-cli is set up with."""

import contextlib
import fcntl
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import orjson

from cosd.protocol.chats import Group, Heard
from cosd.protocol.values import Process
from cosd.system.json_file import JsonFile
from cosd.system.process import environment, jobs, locks, tree

from . import lark
from .base import TIMEOUT_SECONDS, ChannelError, LaterError, StaleSetupError
from .lark import Json

_CREATE_SECONDS = 2 * TIMEOUT_SECONDS
_NETWORK_STATUS = 4
_AS_BOT = ("--as", "bot")
"""Without this, lark-cli acts as whoever has logged in with it."""
_OUTAGE = re.compile(rb'Post \\?"http|HTTP (429|5[0-9][0-9])')
"""Not every outage has the exit code for one."""
_NO_TOKEN = re.compile(r"TAT API error: \[([0-9]+)\] (.*)")


class LarkCli(lark.Lark):
    has_buttons = False
    exclusive = True

    def __init__(self, settings: dict[str, str], folder: Path) -> None:
        super().__init__(settings, folder)
        self._subscriber: subprocess.Popen[bytes] | None = None
        self._find_program()

    def _find_program(self) -> str:
        """Look the program up for each call, since an upgrade may move it."""
        program = self.settings["program"]
        if found := shutil.which(os.path.expanduser(program)):
            return found
        raise StaleSetupError(f"{program} is not on PATH. Install it, or choose another channel.")

    def call(self, method: str, path: str, query: Json | None = None, body: Json | None = None) -> Json:
        argv = [self._find_program(), "api", method, f"/open-apis{path}", *_AS_BOT]
        if query:
            argv += ["--params", orjson.dumps(query).decode()]
        if body:
            argv += ["--data", "-"]  # on stdin, where other users' `ps` does not show it
        try:
            stdin = orjson.dumps(body) if body else b""
            ran = jobs.run(argv, TIMEOUT_SECONDS, env=os.environ, stdin=stdin, cwd=None)
        except subprocess.TimeoutExpired:
            raise LaterError("lark-cli did not answer in time.") from None
        if ran.returncode:
            raise _failure(ran.returncode, ran.stderr)
        return _json_in(ran.stdout)

    def create(self, key: str, name: str, people: Sequence[str], again: bool) -> Group:
        """lark-cli takes no idempotency key for this call.

        So the command is made to outlive this bridge, and writes its answer to a file that it keeps locked.
        """
        record = self.folder / f"made-{key}.json"
        if record.exists():
            if group := self.find(key, name):
                return Group(group)
            if any(each.get("name") == name for each in self.pages("/im/v1/chats", {"page_size": 100})):
                raise ChannelError(
                    f"lark-cli was cut off, and may have made a group called {name}. No second is made."
                )
        program = self._find_program()
        argv = [program, "im", "+chat-create", "--name", name, "--users", ",".join(people), *_AS_BOT]
        env = {variable: value for variable, value in os.environ.items() if variable != environment.MARK}
        with record.open("wb") as answer, record.with_suffix(".err").open("w+b") as errors:
            fcntl.flock(answer, fcntl.LOCK_EX)
            child = subprocess.Popen(
                argv, stdin=subprocess.DEVNULL, stdout=answer, stderr=errors, env=env, start_new_session=True
            )
            if process := tree.identify(child.pid):
                self._creator(key).write(process)
            try:
                status = child.wait(_CREATE_SECONDS)
            except subprocess.TimeoutExpired:
                self._end_creator(key)
                child.wait()
                status = _NETWORK_STATUS
        self._creator(key).clear()
        stderr = record.with_suffix(".err").read_bytes()
        record.with_suffix(".err").unlink()
        if status == 0 and (group := self.find(key, name)):
            return Group(group)
        if status > 0 and not _is_outage(status, stderr):
            record.unlink()  # it said no, so there is no group
        raise _failure(status, stderr) if status else ChannelError("lark-cli printed no chat_id.")

    def find(self, key: str, name: str) -> str | None:
        with contextlib.suppress(FileNotFoundError), (self.folder / f"made-{key}.json").open("rb") as answer:
            if not tree.wait_until(lambda: not locks.is_held(Path(answer.name)), _CREATE_SECONDS):
                self._end_creator(key)  # An earlier bridge started the command, and its time has run out.
            return (_json_in(answer.read()).get("data") or {}).get("chat_id")
        return None

    def _creator(self, key: str) -> JsonFile[Process]:
        return JsonFile(self.folder / f"made-{key}.process", Process)

    def _end_creator(self, key: str) -> None:
        if process := self._creator(key).read():
            tree.ProcessTree(process, None, lambda _: False).end()

    def listen(self, connected: Callable[[], None], hear: Callable[[Heard], None]) -> None:
        argv = [self._find_program(), "event", "+subscribe", "--event-types", lark.MESSAGE_EVENT, *_AS_BOT]
        said = b""
        with subprocess.Popen(
            argv, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as child:
            assert child.stdout
            self._subscriber = child
            try:
                for line in child.stdout:
                    if line.startswith(b'{"') and "event" in (event := _json_in(line)):
                        hear(lark.heard_in(event["event"]))
                    elif re.search(rb"\] +\[?connected to ", line):  # its own "Connected." comes before it is
                        connected()
                    else:
                        said = (said + line)[-2000:]
            finally:
                child.terminate()
        raise _failure(child.returncode, said)

    def close(self) -> None:
        if self._subscriber:
            self._subscriber.terminate()


def _json_in(output: bytes) -> Json:
    with contextlib.suppress(orjson.JSONDecodeError):
        parsed: Json = orjson.loads(output[output.find(b"{") : output.rfind(b"}") + 1])
        return parsed
    return {}


def _is_outage(status: int, stderr: bytes) -> bool:
    return status == _NETWORK_STATUS or bool(_OUTAGE.search(stderr))


def _failure(status: int, stderr: bytes) -> ChannelError:
    error = _json_in(stderr).get("error")
    if not isinstance(error, dict):
        error = {"message": stderr.decode(errors="replace").strip()[-500:]}
    said = " ".join(str(error[key]) for key in ("message", "hint") if error.get(key))
    if _is_outage(status, stderr):
        return LaterError(f"lark-cli cannot reach the service. {said}".rstrip())
    if isinstance(error.get("code"), int):
        return lark.refusal(error["code"], said)
    if refused := _NO_TOKEN.search(said):
        return lark.refusal(int(refused[1]), refused[2])
    return ChannelError(f"lark-cli exited with {status}. {said}".rstrip())

"""A process that stands where a terminal's agent does: it runs the real hooks, and has an inbox.

`tests/agents/` has the same with the real agent programs. This one starts in milliseconds.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import uuid

from cosd.protocol.ops.sessions import ListSessions
from cosd.protocol.sessions import SessionKind
from cosd.system.home import PYTHON

from .world import WAIT_SECONDS

_HOST = """
import json, os, subprocess, sys, threading
jobs, results = open(os.dup(0)), open(os.dup(1), "w")
for descriptor in map(int, os.environ["ON_TERMINAL"].split()):
    os.dup2(os.openpty()[1], descriptor)
def run(job):
    ran = subprocess.run(job["argv"], input=job["input"], capture_output=True, text=True)
    results.write(json.dumps([job["number"], ran.returncode, ran.stdout, ran.stderr]) + "\\n")
    results.flush()
for line in jobs:
    threading.Thread(target=run, args=[json.loads(line)], daemon=True).start()
"""


class Hooked:
    def __init__(
        self, world, agent="claude", *, inbox=True, cwd=None, env=(), arguments=(), on_terminal="0 1"
    ):
        self.world, self.agent, self.native = world, agent, str(uuid.uuid4())
        self.cwd = str(cwd or world.project)
        self.transcript = world.folder / f"{self.native}.jsonl"
        self._inbox, variables = socket.socket(socket.AF_UNIX), dict(env, ON_TERMINAL=on_terminal)
        self._sockets = tempfile.TemporaryDirectory(dir="/tmp")  # a socket's path must be short
        if inbox and agent == "claude":
            variables["CLAUDE_CODE_MESSAGING_SOCKET"] = f"{self._sockets.name}/inbox"
            self._inbox.bind(variables["CLAUDE_CODE_MESSAGING_SOCKET"])
            self._inbox.listen()
            self._inbox.settimeout(WAIT_SECONDS)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-c", _HOST, *arguments], env=os.environ | variables, cwd=self.cwd, **pipes
        )
        self._results, self._jobs = {}, 0
        self._turn = "first"
        self._tasks = {}

    def begin(self, *argv, stdin=""):
        """Run `cos` as its child. The function that is returned waits for the status, stdout and stderr."""
        self._jobs = number = self._jobs + 1
        print(
            json.dumps({"number": number, "argv": [*PYTHON, *argv], "input": stdin}),
            file=self.process.stdin,
            flush=True,
        )

        def result():
            while number not in self._results:
                done, *outcome = json.loads(self.process.stdout.readline())
                self._results[done] = outcome
            return self._results[number]

        return result

    def begin_hook(self, name, *flags, **fields):
        event = {"session_id": self.native, "cwd": self.cwd, "transcript_path": str(self.transcript)}
        return self.begin(
            "hook", self.agent, *flags, stdin=json.dumps(event | {"hook_event_name": name} | fields)
        )

    def hook(self, name, **fields):
        status, out, err = self.begin_hook(name, **fields)()
        assert (status, err) == (0, "")
        return json.loads(out or "{}")

    def cos(self, *argv, status=0):
        code, out, err = self.begin(*argv, "--json")()
        assert code == status, out + err
        return json.loads(out)

    def types(self, text):
        """The context that the hook adds."""
        name = "BeforeAgent" if self.agent == "gemini" else "UserPromptSubmit"
        said = self.hook(name, prompt=text, prompt_id=self._turn)
        return said.get("hookSpecificOutput", {}).get("additionalContext", "")

    def begins_turn(self, text, origin):
        self._turn = str(uuid.uuid4())
        self.types(text)
        with self.transcript.open("a") as file:
            print(json.dumps({"type": "user", "promptId": self._turn, "origin": {"kind": origin}}), file=file)

    def slash_chief(self, words=""):
        return self.hook("UserPromptExpansion", command_name="chief", command_args=words)

    def denial(self, tool, arguments):
        said = self.hook("PreToolUse", tool_name=tool, tool_input=arguments)
        return said.get("hookSpecificOutput", {}).get("permissionDecisionReason")

    def replies(self, text):
        name = "AfterAgent" if self.agent == "gemini" else "Stop"
        return self.hook(name, last_assistant_message=text, background_tasks=list(self._tasks.values()))

    def starts_task(self, description):
        """A shell command in the background, as the real Claude Code tells of it. Returns its id."""
        task = f"b{uuid.uuid4().hex[:8]}"
        self._tasks[task] = {"id": task, "type": "shell", "status": "running", "description": description}
        given = {"command": "make", "description": description, "run_in_background": True}
        self.hook("PostToolUse", tool_name="Bash", tool_input=given, tool_response={"backgroundTaskId": task})
        return task

    def hears_the_end_of(self, task):
        """The context that the hook adds."""
        del self._tasks[task]
        return self.types(
            f"<task-notification>\n<task-id>{task}</task-id>\n<status>completed</status>\n</task-notification>"
        )

    def wants(self, command):
        return self.begin_hook("PermissionRequest", tool_name="Bash", tool_input={"command": command})

    def holds(self):
        """Take the next message from the inbox, and keep it from the model."""
        with self._inbox.accept()[0] as connection, connection.makefile() as lines:
            return json.loads(lines.readline())["message"]["content"]

    def receives(self):
        """Take the next message from the inbox, as Claude Code does."""
        text = self.holds()
        self.begins_turn(text, "peer")
        return text

    def until(self, condition=bool):
        def mine(views):
            return next(
                (v for v in views if v.hook_id == SessionKind.CLI.id_for(self.native) and condition(v)), None
            )

        return mine(self.world.client.until(ListSessions(all=True, fresh=False), mine, WAIT_SECONDS))

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.process.stdout.close()
        self._inbox.close()
        self._sockets.cleanup()

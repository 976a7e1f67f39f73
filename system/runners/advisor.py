"""This module puts one choice to the advisor: a command that reads it and prints `{choice, reason}`."""

import contextlib
import os
import subprocess
import time

import msgspec
import orjson

from cosd.protocol import limits
from cosd.protocol.ops.internal import Advise
from cosd.protocol.values import Advice
from cosd.system.home import PYTHON
from cosd.system.process import jobs
from cosd.system.settings.config import Advisor, split

REASON_CHARS = 300


def consult(advisor: Advisor | None, op: Advise, env: dict[str, str], deadline: float) -> Advice:
    """Ask the advisor, by a `deadline` on the monotonic clock. Any failure gives advice with no choice."""
    if advisor is None:
        return Advice(None, "No advisor is configured.")
    if advisor.command:
        argv = split(advisor.command)
    else:
        argv = (*PYTHON, "run-advisor", advisor.url or "", advisor.model or "", advisor.api_key_env or "")
    question = {"topic": op.topic, "question": op.question, "facts": op.facts, "choices": op.choices}
    try:
        ran = jobs.run(
            [os.path.expanduser(argv[0]), *argv[1:]],
            deadline - time.monotonic(),
            env=env,
            stdin=orjson.dumps(question),
        )
    except subprocess.TimeoutExpired:
        return Advice(None, "It did not answer in time.")
    except OSError as error:
        return Advice(None, f"It could not be run: {error.strerror}.")
    if ran.returncode:
        said = ran.stderr.decode(errors="replace").strip()[-REASON_CHARS:]
        return Advice(None, f"It failed. {said}".rstrip())
    return read(ran.stdout[: 64 * limits.KIB].decode(errors="replace"), op)


def read(output: str, op: Advise) -> Advice:
    """Parse the advisor's answer.

    Small models wrap their JSON in prose or a fence, and leave numbers unquoted.
    """
    with contextlib.suppress(msgspec.DecodeError, RecursionError):
        verdict = msgspec.json.decode(output[output.find("{") : output.rfind("}") + 1], type=dict)
        choice = str(verdict.get("choice")).strip().lower()
        if choice in op.choices:
            return Advice(choice, " ".join(str(verdict.get("reason") or "").split())[:REASON_CHARS])
    return Advice(None, f'Its answer was not {{"choice": ...}} with one of: {", ".join(op.choices)}.')

"""The process that runs one check command, and leaves its verdict on disk."""

import contextlib
import os
import subprocess
import sys
import threading
from typing import IO

import msgspec

from ..protocol.ops.internal import RunCheck
from ..protocol.plans import CheckResult
from ..system import environment, processes
from ..system.checks import CheckBench, Errand
from ..system.home import Home
from .children import Children, describe_exit
from .output import Tail, clean

OUTPUT_BYTES = 8000


def main() -> int:
    given = sys.stdin.buffer.read()
    if not given:
        return 1  # the daemon died before it had recorded this process
    errand = msgspec.json.decode(given, type=Errand)
    bench = CheckBench(Home.find(errand.home), errand.check.key)
    verdict = _run(bench, errand.check, errand.env)
    if not bench.aborted.exists():
        bench.verdict.write(verdict)
    os._exit(0)  # a reader may be blocked on a pipe that some survivor holds


def _run(bench: CheckBench, check: RunCheck, env: dict[str, str]) -> CheckResult:
    shell = ["/bin/sh", "-c", f"exec 2>&1 </dev/null\n{check.command}"]
    try:
        child, _ = Children(bench).spawn(shell, check.cwd, env | {"PWD": check.cwd})
    except (OSError, ValueError) as error:
        return CheckResult(False, clean(f"It could not be run in {check.cwd}: {error}."))
    tail = Tail(OUTPUT_BYTES)
    readers = [
        threading.Thread(target=_drain, args=[p, tail], daemon=True) for p in (child.stdout, child.stderr)
    ]
    for reader in readers:
        reader.start()
    status = None
    with contextlib.suppress(subprocess.TimeoutExpired):
        status = child.wait(check.minutes * 60)
    itself = processes.identify(os.getpid())
    assert itself
    bench.family(itself, (environment.MARK, bench.mark(0))).end()
    for reader in readers:
        reader.join(1)
    ending = f"was stopped after {check.minutes} minutes" if status is None else describe_exit(status)
    return CheckResult(status == 0, f"{tail.text()}\nIt {ending}.".lstrip())


def _drain(pipe: IO[bytes], tail: Tail) -> None:
    while data := pipe.read(65_536):
        tail.add(data)

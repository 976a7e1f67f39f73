"""This module reads from Linux what a signal would do to a process. Other systems do not tell."""

import signal
from typing import NamedTuple

_TERM = 1 << (signal.SIGTERM - 1)
_REQUESTS_TO_END = _TERM | 1 << (signal.SIGINT - 1) | 1 << (signal.SIGHUP - 1)


class SignalState(NamedTuple):
    handles_term: bool
    """The process may tidy up on SIGTERM. Otherwise that signal kills it outright, or is ignored."""
    is_asked_to_end: bool
    """A SIGTERM, SIGINT or SIGHUP is pending."""


def state_of(pid: int) -> SignalState:
    try:
        with open(f"/proc/{pid}/status", "rb") as file:
            fields = dict(line.split(b":", 1) for line in file)
        caught, blocked, pending = (int(fields[name], 16) for name in (b"SigCgt", b"SigBlk", b"ShdPnd"))
    except (OSError, KeyError, ValueError):
        return SignalState(handles_term=True, is_asked_to_end=False)
    # A program that takes its signals with sigwait or signalfd blocks them.
    return SignalState(bool((caught | blocked) & _TERM), bool(pending & _REQUESTS_TO_END))

"""Faults that are written into the checker's copy of the journal, as a faulty daemon would have stored them.

Each replaces the event with which a delegation began to wait.
"""

import contextlib
import json
import sqlite3


def early_report(journal):
    """The interim reply is reported as the result."""

    def report(waiting, delegation):
        message = delegation | {
            "id": "m0",
            "kind": "report",
            "sender": waiting["member"],
            "to": [delegation["sender"]],
            "text": waiting["text"],
            "in_reply_to": delegation["id"],
            "outcome": "done",
        }
        return {"type": "MessageSent", "message": message}

    _replace_a_wait(journal, report)


def lost_cancel(journal):
    """The delegation is cancelled, and the work that it had handed on is not."""
    _replace_a_wait(journal, lambda waiting, _: waiting | {"type": "DeliveryEnded", "outcome": "cancelled"})


IN_THE_JOURNAL = {"early-report": early_report, "lost-cancel": lost_cancel}


def _replace_a_wait(journal, replacement):
    """The wait is the one in the chain that ran before the first kill."""
    with contextlib.closing(sqlite3.connect(journal, isolation_level=None)) as db:
        rows = db.execute("SELECT position, stream, body FROM events ORDER BY position").fetchall()
        events = [(position, stream, json.loads(body)) for position, stream, body in rows]
        sent = [(stream, e["message"]) for _, stream, e in events if e["type"] == "MessageSent"]
        room = next(stream for stream, message in sent if message["text"].startswith("T0-0 "))
        delegation = next(each for stream, each in sent if (stream, each["kind"]) == (room, "delegate"))
        position, waiting = next(
            (position, e)
            for position, stream, e in events
            if (stream, e["type"], e.get("message")) == (room, "DeliveryWaiting", delegation["id"])
        )
        body = json.dumps(replacement(waiting, delegation)).encode()
        db.execute("UPDATE events SET body = ? WHERE position = ?", [body, position])

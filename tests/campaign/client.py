"""One of the owner's programs.

It notes what it was told, and after being killed sends its last request again.
"""

import json
import random
import sys
import time
from collections import deque
from pathlib import Path

from cosd.protocol.client import Client
from cosd.protocol.errors import CosdError

UNDECIDED = ("no-daemon", "timeout", "storage", "busy")
ROOMS = ("north", "south")
LONG_LANDING_ROOM = "west"
"""No client says no to this room's landing."""
WAITING_CLIENT = "c"
LAST_DEEDS = (
    *("card", "claim", "chat", "help", "help delegate", "help card", "ask-back", "ask-back card"),
    *("both slow", "both mislead", "slow", "doubt", "mislead", "fail", "fail"),
)
"""`member.sh` says what each does."""


def answer(dice, ask):
    options = ask.options or ["fine"]
    choice = options[0] if ask.room == LONG_LANDING_ROOM else dice.choice(options)
    return "answer", ask.code, ROOMS[0], "inbox.answer", {"code": ask.code, "answer": choice}


def invent(dice, token, client):
    """A request, and what kind of thing the journal must have if it is acknowledged."""
    room, roll = dice.choice(ROOMS), dice.random()
    if roll < 0.3 and (asks := client.asks()):
        return answer(dice, dice.choice(asks))
    if roll < 0.42:
        deed = dice.choice(["land", "land", "land", "break", "claim"])
        return (
            "message",
            token,
            "south",
            "room.say",
            {"text": f"@{dice.choice(['dora', 'emil'])} {token} {deed}"},
        )
    if roll < 0.78:
        deed = dice.choice(["plain", "plain", "slow", "slow", "fail", "delegate", "help", "chat", "claim"])
        return "message", token, room, "room.say", {"text": f"@{dice.choice(['ada', 'cleo'])} {token} {deed}"}
    if roll < 0.85:
        return (
            "message",
            token,
            room,
            "chief.say",
            {"text": f"{token} {dice.choice(['relay', 'stop', 'slow'])}"},
        )
    if roll < 0.92:
        return "chat", token, room, "chat.ask", {"question": f"{token}?", "expires": "5m"}
    return "none", token, room, "room.cancel", {"member": dice.choice(["ada", "bill", "cleo"])}


def invent_waiting(dice, token, client, sent):
    """Work that waits or fails, or else an edit or a cancel of such work. `sent` has the latest receipts."""
    # It answers asks too, or the other clients' landings would wait longer for theirs.
    if dice.random() < 0.35 and (asks := client.asks()):
        return answer(dice, dice.choice(asks))
    room, roll = dice.choice(ROOMS), dice.random()
    deeds = ["delegate"] * dice.choice([0, 1, 1, 1, 2, 3]) + dice.choice(LAST_DEEDS).split()
    text = f"{token} {' '.join(deeds)}"
    if roll < 0.75 or not sent:
        return "message", token, room, "room.say", {"text": f"@{dice.choice(['ada', 'bill', 'cleo'])} {text}"}
    room, receipt = dice.choice(sent)
    if roll < 0.87:
        return "message", token, room, "room.edit", {"message": receipt["id"], "text": text}
    if roll < 0.94:
        return "none", token, room, "room.stop_task", {"task": receipt["task"]}
    return "none", token, room, "room.withdraw", {"message": receipt["id"], "stop": True}


def main(name, seed, ledgers):
    dice, pending, client = random.Random(seed), ledgers / f"pending-{name}", Client(timeout=5)
    sent = deque(maxlen=4)
    with (ledgers / f"told-{name}").open("ab", buffering=0) as told:
        for number in range(10**9):
            try:
                if not pending.exists():
                    token = f"T{seed}-{number}"
                    if name == WAITING_CLIENT:
                        request = invent_waiting(dice, token, client, sent)
                    else:
                        request = invent(dice, token, client)
                    pending.with_suffix(".new").write_text(json.dumps([token, *request]))
                    pending.with_suffix(".new").rename(pending)
                request_id, kind, token, client.room, op, args = json.loads(pending.read_text())
                result = client.request(op, args, request_id=request_id)
                if op in ("room.say", "room.edit"):
                    sent.append((client.room, result))
                if kind != "none":
                    note = {"kind": kind, "token": token, "request": request_id, "answer": args.get("answer")}
                    told.write(json.dumps(note).encode() + b"\n")
                pending.unlink()
            except CosdError as error:
                if error.code not in UNDECIDED:
                    pending.unlink(missing_ok=True)
            time.sleep(dice.uniform(0, 1 if name == WAITING_CLIENT else 0.6))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]))

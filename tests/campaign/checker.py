"""Compares what clients were told, and what members ran, with the journal. It uses none of cosd's code."""

import contextlib
import json
import re
import sqlite3
import subprocess
from collections import Counter, defaultdict

from . import waiting

TOKEN = re.compile(r"\bT[0-9a-z]+-[0-9]+\b")
LANDING_ENDS = ("landed", "empty", "returned", "cancelled")


def violations(journal, ledgers, repository):
    events = defaultdict(list)
    with contextlib.closing(sqlite3.connect(journal)) as db:
        for address, version, awake, body in db.execute(
            "SELECT address, version, awake, body FROM events JOIN streams ON stream = id ORDER BY position"
        ):
            event = json.loads(body)
            events[event["type"]].append(event | {"in": address, "version": version, "awake": awake})
    told = [json.loads(line) for path in ledgers.glob("told-*") for line in path.read_text().splitlines()]
    runs = [tuple(line.split("|")) for line in (ledgers / "runs").read_text().splitlines()]
    totals = {"acknowledged": len(told), "runs": len(runs), "events": sum(map(len, events.values()))}
    totals |= {
        kind: len(events[kind]) for kind in ("RoundInterrupted", "HelpRequested", "ChatOpened", "ActionAsked")
    }
    landed = [e["finding"] for e in events["LandingMoved"] if e["finding"]["state"] == "landed"]
    totals |= {"ClaimGranted": len(events["ClaimGranted"]), "landed": len(landed)}
    commits = [each["token"] for each in told if each["kind"] == "commit"]
    totals |= {kind: len(events[kind]) for kind in ("WorkRetried", "MessageEdited", "TaskStopped")}
    retries = _retry_messages(events)
    found, waits = waiting.violations(events, retries.keys())
    found += _requests(events, [each for each in told if each["kind"] != "commit"], retries)
    found += [*_rounds(events, runs), *_retries(events, retries), *_endings(events), *_claims(events)]
    return [*found, *_commits(repository, commits, landed)], totals | dict(sorted(waits.items()))


def _retry_messages(events):
    """Each `WorkRetried`, by the room and id of the message that was sent for it: the latest before it."""
    retries, latest = {}, {}
    for e in sorted(events["MessageSent"] + events["WorkRetried"], key=lambda e: e["version"]):
        if e["type"] == "MessageSent":
            latest[e["in"]] = e["message"]["id"]
        else:
            retries[e["in"], latest[e["in"]]] = e
    return retries


def _retries(events, retries):
    """Only failed work is sent again: once, unchanged, and to the member that the owner chose."""
    messages = {(e["in"], e["message"]["id"]): e["message"] for e in events["MessageSent"]}
    failed = {
        (e["in"], e["message"], e["member"]["id"])
        for e in events["DeliveryEnded"]
        if e["outcome"] == "failed"
    }
    answers = {e["code"]: e.get("answer") for e in events["AskClosed"]}
    chosen = {
        (e["in"], message, e["member"]["id"]): answers.get(e["code"])
        for e in events["FailureFiled"]
        for message in e["messages"]
    }
    for (room, new), e in retries.items():
        work, again = (room, e["message"], e["failed"]["id"]), messages[room, new]
        (to,) = again["to"]
        answer = "retry" if to["id"] == e["failed"]["id"] else f"give-{to['name']}"
        if work not in failed or chosen.pop(work, None) not in (answer, f"give-{to['name']}"):
            yield f"retried with no failure, or no such answer: {work}"
        if again["text"] != messages[room, e["message"]]["text"]:
            yield f"retried with another text: {work}"


def _commits(repository, made, landed):
    """Each commit adds a file that is named after its token."""

    def git(*argv):
        return subprocess.run(
            ["git", *argv], cwd=repository, check=True, capture_output=True, text=True
        ).stdout

    def added(*where):
        return Counter(
            git("log", "--format=", "--name-only", "--no-renames", "--diff-filter=A", *where).split()
        )

    on_main, anywhere, main = added("main"), added("--branches"), git("rev-list", "main").split()
    yield from (f"lost: the commit {token}" for token in made if token not in anywhere)
    yield from (f"landed twice: {token}" for token, times in on_main.items() if times > 1)
    yield from (f"not on main: {each['commit']}" for each in landed if each["commit"] not in main)
    if "broken" in on_main:
        yield "a commit on main fails the check"
    if changed := git("status", "--porcelain"):
        yield f"the owner's checkout is not clean: {changed}"


def _claims(events):
    """All claims are on one thing. A member has one for each of its deliveries that queued for it."""
    holders = defaultdict(dict)
    for e in sorted(events["ClaimGranted"] + events["ClaimEnded"], key=lambda e: e["version"]):
        holders[e["in"]].pop(e["claim"]["id"], None)
        if e["type"] == "ClaimGranted":
            holders[e["in"]][e["claim"]["id"]] = e["claim"]["holder"]["name"]
        if len(set(holders[e["in"]].values())) > 1:
            yield f"held by two at once: {holders[e['in']]}"


def _requests(events, told, retries):
    """Each text has a token of its own, so the journal's copies of it can be counted. A retry is no copy."""
    texts = {
        "message": [
            e["message"]["text"]
            for e in events["MessageSent"]
            if e["message"]["kind"] in ("message", "delegate", "relay")
            and (e["in"], e["message"]["id"]) not in retries
        ],
        "card": [e["ask"]["text"] for e in events["AskRaised"] if e["ask"]["kind"] == "question"],
        "help": [e["request"]["text"] for e in events["HelpRequested"]],
        "chat": [json.dumps(e["inquiry"]) for e in events["ChatRequested"]],
        "owner's chat": [json.dumps(e) for e in events["ChatOpened"]],
    }
    counts = {
        kind: Counter(token for text in some for token in set(TOKEN.findall(text)))
        for kind, some in texts.items()
    }
    claims = {
        (e["claim"]["reason"], e["claim"]["id"]) for e in events["ClaimGranted"] + events["ClaimAwaited"]
    }
    counts["claim"] = Counter(reason for reason, _ in claims)
    answered = {e["code"] for e in events["AskClosed"] if e.get("answer")}
    for kind, count in counts.items():
        yield from (f"stored twice: the {kind} {token}" for token, times in count.items() if times > 1)
    for each in told:
        if not (
            each["token"] in answered if each["kind"] == "answer" else counts[each["kind"]].get(each["token"])
        ):
            yield f"lost: the acknowledged {each['kind']} {each['token']}"


def _rounds(events, runs):
    """A message runs again only after a yes to go on, and the member is then told so."""
    names = {e["member"]["id"]: e["member"]["name"] for e in events["MemberInvited"]}
    started = Counter((e["in"], names[e["member"]], e["messages"][-1]) for e in events["RoundStarted"])
    continued = Counter((e["in"], names[e["member"]]) for e in events["RoundContinued"])
    ran, afresh = Counter(), Counter()
    for room, name, message, resumed in runs:
        key = (f"room/{room}", name, message)
        ran[key] += 1
        afresh[key] += not resumed
    for key, times in ran.items():
        if afresh[key] > 1 or times > started[key]:
            yield f"ran twice, or unordered: {key} ran {times} times, and was started {started[key]} times"
    for key, times in started.items():
        continued[key[:2]] -= times - 1
    yield from (f"started again with no yes: {key}" for key, left in continued.items() if left < 0)
    rounds = {(e["in"], f"r{e['version']}"): e for e in events["RoundStarted"]}
    for ended in events["RoundEnded"]:
        message = rounds[ended["in"], ended["round"]]["messages"][-1]
        key = (ended["in"], names[ended["member"]["id"]], message)
        if ended["outcome"] == "done" and not ran[key]:
            yield f"done, but never ran: {key}"


def _endings(events):
    responses = [e for e in events["HelpHeard"] if e["news"]["state"] != "running"]
    waits = {
        "delivery": (
            [
                (e["in"], e["message"]["id"], to["id"])
                for e in events["MessageSent"]
                for to in e["message"]["to"]
            ],
            [(e["in"], e["message"], e["member"]["id"]) for e in events["DeliveryEnded"]],
        ),
        "ask": ([e["ask"]["code"] for e in events["AskRaised"]], [e["code"] for e in events["AskClosed"]]),
        "help": (
            [e["request"]["thread"] for e in events["HelpRequested"]],
            [e["news"]["thread"] for e in responses] + [e["thread"] for e in events["HelpWithdrawn"]],
        ),
        "member's chat": ([e["id"] for e in events["ChatRequested"]], [e["id"] for e in events["ChatOver"]]),
        "chat": ([e["key"] for e in events["ChatOpened"]], [e["key"] for e in events["ChatEnded"]]),
        "claim": (
            {(e["in"], e["claim"]["id"]) for e in events["ClaimGranted"] + events["ClaimAwaited"]},
            [(e["in"], e["claim"]["id"]) for e in events["ClaimEnded"]],
        ),
        "landing": (
            [e["id"] for e in events["LandingRequested"]],
            [e["id"] for e in events["LandingMoved"] if e["finding"]["state"] in LANDING_ENDS],
        ),
        "action": ([e["id"] for e in events["ActionAsked"]], [e["id"] for e in events["ActionEnded"]]),
    }
    for kind, (begun, ended) in waits.items():
        endings = Counter(ended)
        yield from (f"{endings[key]} endings: the {kind} {key}" for key in begun if endings[key] != 1)

"""Compares what clients were told, and what members ran, with the journal. It uses none of cosd's code."""

import json
import re
from collections import Counter, defaultdict

from . import waiting
from .checks import Violation
from .evidence import by_type, git

TOKEN = re.compile(r"\bT[0-9a-z]+-[0-9]+\b")
LANDING_ENDS = ("landed", "empty", "returned", "cancelled")
TRACEBACK = re.compile(r"^(.*)\nTraceback .*\n(?: .*\n)*(.*)", re.M)
"""This matches the line before a traceback, and the line that names the exception."""
EXPECTED_EXCEPTIONS = ("KilledByTheCampaign", "The Journal died before it reported on this actor's commits")
"""An actor with commits under way dies with the Journal, whose own traceback is still judged."""


def judge(evidence):
    """Return the violations that the evidence shows, and counts of the waits in it."""
    events = by_type(evidence.events)
    retries = _retry_messages(evidence.events)
    # The last release ended a delivery with its round, so its work is not held to the rules of waiting.
    present = [each for each in evidence.events if not each["of the release"]]
    found, waits = waiting.violations(present, retries.keys())
    found += _requests(events, evidence.told, retries)
    found += _answers(events, evidence.told)
    found += _rounds(events, evidence.runs)
    found += _retries(events, retries)
    found += _endings(events)
    found += _claims(evidence.events)
    for room, repository in evidence.repositories.items():
        found += _commits(events, evidence.told, room, repository)
    for fresh in evidence.fresh_journals:
        found += _fresh_journal(fresh)
    found += _tracebacks(evidence.log)
    return found, waits


def _tracebacks(log):
    for before, exception in TRACEBACK.findall(log):
        if not any(each in exception for each in EXPECTED_EXCEPTIONS):
            yield Violation("traceback", f"{before} ... {exception}")


def _fresh_journal(fresh):
    events = by_type(fresh.events)
    for each in missing_requests(events, fresh.told):
        yield Violation("acknowledged-into-a-moved-journal", each)
    replies = [each.get("text", "") for each in events["RoundEnded"] if each["outcome"] == "done"]
    if not replies:
        yield Violation("new-member-never-answered", [each["type"] for each in fresh.events])
    yield from (Violation("old-program-answered", each) for each in replies if each != fresh.reply)


def _retry_messages(history):
    """Each `WorkRetried`, by the room and id of the message that was sent for it: the latest before it."""
    retries, latest = {}, {}
    for e in history:
        if e["type"] == "MessageSent":
            latest[e["in"]] = e["message"]["id"]
        elif e["type"] == "WorkRetried":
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
        if work not in failed:
            yield Violation("retried-without-a-failure", work)
        if chosen.pop(work, None) not in (answer, f"give-{to['name']}"):
            yield Violation("retried-without-an-answer", work)
        if again["text"] != messages[room, e["message"]]["text"]:
            yield Violation("retried-with-another-text", work)


def _commits(events, told, room, repository):
    """Each commit has its token as its message, and adds a file of that name."""

    def added(*where):
        listed = git(repository, "log", "--format=", "--name-only", "--no-renames", "--diff-filter=A", *where)
        return set(listed.split())

    on_main, anywhere = added("main"), added("--branches")
    for each in told:
        if (each["kind"], each.get("room")) == ("commit", room) and each["token"] not in anywhere:
            yield Violation("commit-lost", each["token"])
    # A second copy of a commit adds no file, so only its message shows it.
    for token, times in Counter(TOKEN.findall(git(repository, "log", "--format=%B", "main"))).items():
        if times > 1:
            yield Violation("commit-landed-twice", token)
    if "broken" in on_main:
        yield Violation("main-fails-the-check", repository)
    if changed := git(repository, "status", "--porcelain"):
        yield Violation("checkout-not-clean", changed)

    main, sources = set(git(repository, "rev-list", "main").split()), {}
    for e in (each for each in events["LandingMoved"] if each["in"] == f"room/{room}"):
        state, commit = e["finding"]["state"], e["finding"].get("commit")
        if state in ("asked", "queued") and commit:
            sources[e["id"]] = commit
        elif state == "landed" and commit not in main:
            yield Violation("landing-not-on-main", commit)
        elif state in ("landed", "empty") and e["id"] in sources:
            files = TOKEN.findall(git(repository, "ls-tree", "--name-only", sources[e["id"]]))
            if missing := set(files) - on_main:
                yield Violation("landing-incomplete", f"{e['id']} lacks {sorted(missing)[:5]}")


def _claims(history):
    """A member has one claim on a resource for each of its deliveries that queued for the resource."""
    held = defaultdict(dict)
    for e in (each for each in history if each["type"] in ("ClaimGranted", "ClaimEnded")):
        holders = held[e["in"], e["claim"]["resource"]]
        holders.pop(e["claim"]["id"], None)
        if e["type"] == "ClaimGranted":
            holders[e["claim"]["id"]] = e["claim"]["holder"]["name"]
        if len(set(holders.values())) > 1:
            yield Violation("claim-held-by-two", f"{holders} in {e['in']}")


def _claim_requests(events):
    """Return the reason of each request for a claim that was stored.

    A request that is taken twice extends the first claim, under the same id. So every grant counts as a
    request, apart from the one grant that ends a wait.
    """
    awaited = {(e["in"], e["claim"]["id"], e["claim"]["reason"]) for e in events["ClaimAwaited"]}
    reasons = [e["claim"]["reason"] for e in events["ClaimAwaited"]]
    for e in events["ClaimGranted"]:
        key = (e["in"], e["claim"]["id"], e["claim"]["reason"])
        if key in awaited:
            awaited.remove(key)
        else:
            reasons.append(e["claim"]["reason"])
    return reasons


def _count_tokens(events, retries):
    """Count the journal's copies of each token, for each kind of request. A retry is no copy."""
    texts = {
        "message": [
            e["message"]["text"]
            for e in events["MessageSent"]
            if e["message"]["kind"] in ("message", "delegate", "relay")
            and (e["in"], e["message"]["id"]) not in retries
        ],
        "card": [e["ask"]["text"] for e in events["AskRaised"] if e["ask"]["kind"] == "question"],
        "help": [e["request"]["text"] for e in events["HelpRequested"]],
        "member-chat": [json.dumps(e["inquiry"]) for e in events["ChatRequested"]],
        "chat": [json.dumps(e) for e in events["ChatOpened"]],
        "claim": _claim_requests(events),
    }
    return {
        kind: Counter(token for text in some for token in set(TOKEN.findall(text)))
        for kind, some in texts.items()
    }


def missing_requests(events, told):
    """Return the acknowledged requests whose token is in no event."""
    counts = _count_tokens(events, retries=())
    requests = (each for each in told if each["kind"] not in ("answer", "commit"))
    return [each for each in requests if not counts[each["kind"]][each["token"]]]


def _requests(events, told, retries):
    for kind, count in _count_tokens(events, retries).items():
        yield from (Violation(f"{kind}-stored-twice", token) for token, times in count.items() if times > 1)
    yield from (Violation(f"{each['kind']}-lost", each["token"]) for each in missing_requests(events, told))


def _answers(events, told):
    """An ask whose answer was lost stays open and is answered again, so the journal alone shows nothing."""
    stored = {e["code"]: e.get("answer") or "" for e in events["AskClosed"]}
    requests = defaultdict(set)
    for each in (each for each in told if each["kind"] == "answer"):
        requests[each["token"]].add(each["request"])
        if not stored.get(each["token"], "").endswith(each["answer"]):  # A card puts its question's id first.
            yield Violation("answer-lost", each["token"])
    yield from (
        Violation("answer-acknowledged-twice", code) for code, ids in requests.items() if len(ids) > 1
    )


def _rounds(events, runs):
    """A message runs again only after a yes to go on, and the member is then told so."""
    names = {e["member"]["id"]: e["member"]["name"] for e in events["MemberInvited"]}
    started = Counter((e["in"], names[e["member"]], e["messages"][-1]) for e in events["RoundStarted"])
    continued = Counter((e["in"], names[e["member"]]) for e in events["RoundContinued"])
    ran, afresh = Counter(), Counter()
    for run in runs:
        key = (f"room/{run.room}", run.member, run.message)
        ran[key] += 1
        afresh[key] += not run.resumed
    for key, times in ran.items():
        if afresh[key] > 1:
            yield Violation("ran-twice", key)
        if times > started[key]:
            yield Violation("ran-unordered", f"{key} ran {times} times, and started {started[key]} times")
    for key, times in started.items():
        continued[key[:2]] -= times - 1
    yield from (Violation("restarted-without-a-yes", key) for key, left in continued.items() if left < 0)
    rounds = {(e["in"], f"r{e['version']}"): e for e in events["RoundStarted"]}
    for ended in events["RoundEnded"]:
        message = rounds[ended["in"], ended["round"]]["messages"][-1]
        key = (ended["in"], names[ended["member"]["id"]], message)
        if ended["outcome"] == "done" and not ran[key]:
            yield Violation("done-but-never-ran", key)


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
        "member-chat": ([e["id"] for e in events["ChatRequested"]], [e["id"] for e in events["ChatOver"]]),
        "chat": ([e["key"] for e in events["ChatOpened"]], [e["key"] for e in events["ChatEnded"]]),
        "claim": (
            {(e["in"], e["claim"]["id"]) for e in events["ClaimGranted"] + events["ClaimAwaited"]},
            [(e["in"], e["claim"]["id"]) for e in events["ClaimEnded"]],
        ),
        "landing": (
            [(e["in"], e["id"]) for e in events["LandingRequested"]],
            [(e["in"], e["id"]) for e in events["LandingMoved"] if e["finding"]["state"] in LANDING_ENDS],
        ),
        "action": ([e["id"] for e in events["ActionAsked"]], [e["id"] for e in events["ActionEnded"]]),
    }
    for kind, (begun, ended) in waits.items():
        endings = Counter(ended)
        yield from (Violation(f"{kind}-never-ended", key) for key in begun if endings[key] == 0)
        yield from (Violation(f"{kind}-ended-twice", key) for key in begun if endings[key] > 1)

"""Faults that are planted in a copy of a campaign's evidence, as a faulty daemon would have left them.

The work that they change is done by every campaign before its first fault. See `workload.OPENING`.
`live_plants.py` has the faults that must be planted while the campaign runs.
"""

import copy
import functools
import shutil

from .checker import LANDING_ENDS, TOKEN
from .evidence import git

PLANTS = {}
"""For each check, a function that changes the evidence so that the check must fail."""


def planted(evidence, check, scratch):
    """Return a copy of the evidence with a fault for this check. `scratch` is an unused path."""
    changed = copy.deepcopy(evidence)
    if check in _IN_THE_REPOSITORY:
        changed.repositories["south"] = shutil.copytree(evidence.repositories["south"], scratch)
    PLANTS[check](changed)
    return changed


_IN_THE_REPOSITORY = set()


def _plant(check):
    return lambda function: PLANTS.setdefault(check, function)


def _plant_in_repository(check):
    _IN_THE_REPOSITORY.add(check)
    return lambda function: _plant(check)(
        lambda e: function(e, functools.partial(git, e.repositories["south"]))
    )


def _first(evidence, kind, condition=lambda event: True):
    """Return the earliest such event after the upgrade, which is one of the opening's."""
    present = (each for each in evidence.events if not each.get("of the release"))
    found = [each for each in present if each["type"] == kind and condition(each)]
    assert found, f"The campaign has no {kind} that this plant can use."
    return min(found, key=lambda event: event["awake"])


def _insert_after(evidence, event, **fields):
    """Insert a copy of the event, with these fields changed, right after it."""
    evidence.events.insert(evidence.events.index(event) + 1, copy.deepcopy(event) | fields)


def _message(evidence, kind, condition=lambda message: True):
    return _first(evidence, "MessageSent", lambda e: e["message"]["kind"] == kind and condition(e["message"]))


def _is_about(event, sent):
    return (event["in"], event["message"]) == (sent["in"], sent["message"]["id"])


# Requests and endings: one event is taken out, or is stored a second time


def _store_twice(find, evidence):
    _insert_after(evidence, find(evidence))


def _take_out(find, evidence):
    evidence.events.remove(find(evidence))


def _lose(kind, evidence):
    """No event has the token of an acknowledged request."""
    token = next(each["token"] for each in evidence.told if each["kind"] == kind)

    def without_token(value):
        if isinstance(value, dict):
            return {key: without_token(each) for key, each in value.items()}
        if isinstance(value, str):
            return TOKEN.sub(lambda found: "" if found[0] == token else found[0], value)
        return value

    evidence.events = [without_token(event) for event in evidence.events]


_REQUESTS = {
    "message": lambda e: _message(e, "message"),
    "card": lambda e: _first(e, "AskRaised", lambda event: event["ask"]["kind"] == "question"),
    "help": lambda e: _first(e, "HelpRequested"),
    "member-chat": lambda e: _first(e, "ChatRequested"),
    "chat": lambda e: _first(e, "ChatOpened"),
    # The second copy has the same id, because a claim that is taken again is extended.
    "claim": lambda e: _first(e, "ClaimGranted", lambda event: TOKEN.match(event["claim"]["reason"])),
}
_ENDINGS = {
    "delivery": lambda e: _first(e, "DeliveryEnded"),
    "ask": lambda e: _first(e, "AskClosed"),
    "help": lambda e: _first(e, "HelpHeard", lambda event: event["news"]["state"] == "replied"),
    "member-chat": lambda e: _first(e, "ChatOver"),
    "chat": lambda e: _first(e, "ChatEnded"),
    "claim": lambda e: _first(e, "ClaimEnded"),
    "landing": lambda e: _first(e, "LandingMoved", lambda event: event["finding"]["state"] in LANDING_ENDS),
    "action": lambda e: _first(e, "ActionEnded"),
}
for _kind, _find in _REQUESTS.items():
    PLANTS[f"{_kind}-stored-twice"] = functools.partial(_store_twice, _find)
    PLANTS[f"{_kind}-lost"] = functools.partial(_lose, _kind)
for _kind, _find in _ENDINGS.items():
    PLANTS[f"{_kind}-ended-twice"] = functools.partial(_store_twice, _find)
    PLANTS[f"{_kind}-never-ended"] = functools.partial(_take_out, _find)


def _an_answer(evidence):
    return next(each for each in reversed(evidence.told) if each["kind"] == "answer")


@_plant("answer-lost")
def _let_an_answered_ask_expire(evidence):
    closed = _first(evidence, "AskClosed", lambda event: event["code"] == _an_answer(evidence)["token"])
    closed.update(ending="expired", answer=None)


@_plant("answer-acknowledged-twice")
def _acknowledge_the_same_answer_again(evidence):
    evidence.told.append(_an_answer(evidence) | {"request": "another"})


# Rounds and retries


@_plant("ran-unordered")
def _run_what_no_round_ordered(evidence):
    evidence.runs.append(evidence.runs[0]._replace(message="m0"))


@_plant("restarted-without-a-yes")
def _start_a_round_again(evidence):
    _insert_after(evidence, _first(evidence, "RoundStarted"))
    evidence.events = [each for each in evidence.events if each["type"] != "RoundContinued"]


@_plant("done-but-never-ran")
def _skip_a_run(evidence):
    evidence.runs.remove(next(run for run in evidence.runs if (run.room, run.member) == ("north", "ada")))


@_plant("retried-without-a-failure")
def _retry_work_that_was_done(evidence):
    retry = _first(evidence, "WorkRetried")
    ended = _first(
        evidence, "DeliveryEnded", lambda e: (e["in"], e["message"]) == (retry["in"], retry["message"])
    )
    ended["outcome"] = "done"


@_plant("retried-without-an-answer")
def _retry_work_that_was_dismissed(evidence):
    _first(evidence, "AskClosed", lambda event: event.get("answer") == "retry")["answer"] = "dismiss"


@_plant("retried-with-another-text")
def _change_a_retry(evidence):
    before = evidence.events[: evidence.events.index(_first(evidence, "WorkRetried"))]
    next(each for each in reversed(before) if each["type"] == "MessageSent")["message"]["text"] += " and more"


# Work that waits


def _delegation_that_waited(evidence):
    """Return the first message of a chain of two delegations, and the event with which it began to wait."""
    sent = _message(evidence, "delegate", lambda message: message["text"].endswith(" delegate"))
    return sent, _first(evidence, "DeliveryWaiting", lambda event: _is_about(event, sent))


def _report(evidence):
    sent, _ = _delegation_that_waited(evidence)
    delegation = sent["message"]
    return _message(
        evidence,
        "report",
        lambda m: (m["in_reply_to"], m["sender"]) == (delegation["id"], delegation["to"][0]),
    )


def _help_reply(evidence):
    return _first(evidence, "HelpAnswered", lambda event: event["news"]["state"] == "replied")


def _move_after(evidence, event, earlier):
    evidence.events.remove(event)
    evidence.events.insert(evidence.events.index(earlier) + 1, event)


PLANTS["reported-twice"] = functools.partial(_store_twice, _report)


@_plant("report-missing")
def _send_a_notice_instead_of_the_report(evidence):
    _report(evidence)["message"]["kind"] = "notice"


@_plant("report-is-interim")
def _report_the_interim_reply(evidence):
    _report(evidence)["message"]["text"] = _delegation_that_waited(evidence)[1]["text"]


@_plant("report-too-early")
def _report_as_the_wait_begins(evidence):
    _move_after(evidence, _report(evidence), _delegation_that_waited(evidence)[1])


@_plant("delivery-ended-too-early")
def _end_a_delivery_instead_of_waiting(evidence):
    _delegation_that_waited(evidence)[1].update(type="DeliveryEnded", outcome="done")


@_plant("help-reply-is-interim")
def _answer_help_with_the_interim_reply(evidence):
    _help_reply(evidence)["news"]["text"] = "interim"


@_plant("help-reply-too-early")
def _answer_help_as_the_wait_begins(evidence):
    reply = _help_reply(evidence)
    sent = _message(evidence, "help", lambda message: message["about"] == reply["news"]["thread"])
    _move_after(evidence, reply, _first(evidence, "DeliveryWaiting", lambda event: _is_about(event, sent)))


@_plant("round-began-after-a-cancel")
def _cancel_a_delegation_but_not_what_it_handed_on(evidence):
    _delegation_that_waited(evidence)[1].update(type="DeliveryEnded", outcome="cancelled")


@_plant("round-not-told-to-stop")
def _stop_a_task_but_not_its_round(evidence):
    sent = _message(evidence, "message")
    started = _first(
        evidence, "RoundStarted", lambda e: (e["in"], e["messages"]) == (sent["in"], [sent["message"]["id"]])
    )
    _insert_after(evidence, started, type="TaskStopped", task=sent["message"]["task"])


# Claims and landings


@_plant("claim-held-by-two")
def _grant_a_held_claim(evidence):
    granted = _first(evidence, "ClaimGranted")
    _insert_after(evidence, granted, claim=granted["claim"] | {"id": "c0", "holder": {"name": "another"}})


def _landed(evidence):
    def has_landed(event):
        return event["in"] == "room/south" and event["finding"]["state"] == "landed"

    return _first(evidence, "LandingMoved", has_landed)["finding"]


def _first_commit(git):
    return git("rev-list", "--max-parents=0", "main").strip()


@_plant_in_repository("commit-lost")
def _reset_every_branch(evidence, git):
    for branch in git("for-each-ref", "--format=%(refname)", "refs/heads").split():
        git("update-ref", branch, _first_commit(git))


@_plant_in_repository("commit-landed-twice")
def _land_a_commit_again(evidence, git):
    git("cherry-pick", "--keep-redundant-commits", _landed(evidence)["commit"])


@_plant_in_repository("landing-not-on-main")
def _leave_main_where_it_was(evidence, git):
    git("reset", "--hard", _first_commit(git))


@_plant_in_repository("landing-incomplete")
def _land_without_the_changes(evidence, git):
    git("reset", "--hard", _first_commit(git))
    git("commit", "--allow-empty", "--message", "nothing")
    _landed(evidence)["commit"] = git("rev-parse", "main").strip()


@_plant_in_repository("main-fails-the-check")
def _land_a_broken_commit(evidence, git):
    (evidence.repositories["south"] / "broken").touch()
    git("add", "broken")
    git("commit", "--message", "broken")


@_plant_in_repository("checkout-not-clean")
def _move_main_but_not_its_checkout(evidence, git):
    git("reset", "--soft", _first_commit(git))


# Journals that took the place of one that was moved aside


@_plant("acknowledged-into-a-moved-journal")
def _lose_the_request_that_followed_the_move(evidence):
    events = next(each.events for each in evidence.fresh_journals if each.told)
    events[:] = [each for each in events if each["in"] != "chats"]


@_plant("old-program-answered")
def _give_the_old_reply(evidence):
    _first(evidence.fresh_journals[0], "RoundEnded")["text"] = "finished"


@_plant("new-member-never-answered")
def _interrupt_the_new_member(evidence):
    _first(evidence.fresh_journals[0], "RoundEnded")["type"] = "RoundInterrupted"

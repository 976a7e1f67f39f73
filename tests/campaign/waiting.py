"""The checker's part on deliveries that wait. It uses none of cosd's code.

It reads neither `continues` nor `waits_for`. What a member starts during a round belongs to that round's
work, and an answer belongs to the work of the thing that it answers. Work is named by (member, message).
"""

import re
from collections import Counter, defaultdict

from .checks import Violation
from .evidence import by_type

INTERIM = "interim"
"""A member says this only in the round in which it starts to wait."""

CLAIM_NOTICE = re.compile(r"Your (?:claim|wait for) .*?\b(c[0-9]+)\b")


def violations(history, retries):
    """`retries` has the (room, id) of each message that the owner had sent again."""
    rooms = defaultdict(list)
    for event in history:
        if event["in"].startswith("room/"):
            rooms[event["in"]].append(event)
    withdrawn, found, totals = _withdrawn_help(by_type(history)), [], Counter()
    for address, events in rooms.items():
        room = Room({message for where, message in retries if where == address}, withdrawn)
        for event in events:
            place = f"at event {event['version']} of {address}"
            found += [Violation(check, f"{what}, {place}") for check, what in room.read(event)]
        found += [Violation(check, f"{what} in {address}") for check, what in room.count_reports()]
        totals += room.totals
    return found, totals


def _withdrawn_help(events):
    """For each thread that its asker gave up, when the helping room confirmed that it had been told."""
    settled = {int(e["id"].partition(":")[0]): e["awake"] for e in events["DebtSettled"] if e["in"] == "help"}
    return {e["thread"]: settled.get(e["version"], e["awake"]) for e in events["ThreadWithdrawn"]}


class Room:
    def __init__(self, retries, withdrawn_help):
        self.totals = Counter()
        self._retries, self._withdrawn_help = retries, withdrawn_help
        self._messages = {}
        self._open = set()
        """The deliveries that have not ended."""
        self._rounds = {}
        """For each member that is in a round, the work that the round is for."""
        self._cancelling = set()
        """The members whose round has been told to stop."""
        self._started_for = {}
        """The work that each delegation, card, claim, help request, chat or answer belongs to."""
        self._answers = set()
        self._pending = defaultdict(set)
        """For each work, those of these things that have not ended."""
        self._cancelled = set()
        self._to_mark_done = {}
        """For each ask about an interrupted round, the work that a "done" from the owner ends."""
        self._interrupted, self._marked_done = {}, set()
        self._reports, self._owed = Counter(), set()
        self._help = {}

    def read(self, event):
        """Return a check and a detail for each violation. `_on_ask_raised` reads an `AskRaised`, etc."""
        handler = getattr(self, "_on" + re.sub("[A-Z]", r"_\g<0>", event["type"]).lower(), None)
        return list(handler(event) or ()) if handler else []

    def count_reports(self):
        for work in sorted(self._owed | self._reports.keys()):
            if self._reports[work] != 1:
                yield "reported-twice" if self._reports[work] else "report-missing", work[1]

    # What members start

    def _start(self, member, thing, kind):
        if work := self._rounds.get(member):
            self._started_for[thing] = work
            self._pending[work].add(thing)
            self.totals[f"waits for {kind}"] += 1

    def _end(self, thing):
        self._pending[self._started_for.get(thing)].discard(thing)

    def _on_ask_raised(self, event):
        ask = event["ask"]
        if ask["kind"] == "question":
            self._start(ask["member_id"], ask["code"], "a card")
        elif ask["kind"] == "interrupted" and not ask.get("topic"):
            self._to_mark_done[ask["code"]] = self._interrupted[ask["member_id"]]

    def _on_ask_closed(self, event):
        self._end(event["code"])
        if event["code"] in self._to_mark_done and event.get("answer") == "done":
            self._marked_done.add(self._to_mark_done[event["code"]])

    def _on_claim_awaited(self, event):
        self._start(event["claim"]["holder"]["id"], event["claim"]["id"], "a claim")

    def _on_claim_granted(self, event):
        self._end(event["claim"]["id"])

    _on_claim_ended = _on_claim_granted

    def _on_help_requested(self, event):
        self._start(event["request"]["asker"]["id"], event["request"]["thread"], "help")

    def _on_help_heard(self, event):
        if event["news"]["state"] != "running":
            self._end(event["news"]["thread"])

    def _on_help_withdrawn(self, event):
        self._end(event["thread"])

    def _on_chat_requested(self, event):
        self._start(event["asker"]["id"], event["id"], "a chat")

    def _on_chat_over(self, event):
        self._end(event["id"])

    # Messages

    def _on_message_sent(self, event):
        message = self._messages[event["message"]["id"]] = event["message"]
        self._open.update((to["id"], message["id"]) for to in message["to"])
        if message["id"] in self._retries:
            return
        if message["kind"] == "delegate":
            self._start(message["sender"]["id"], message["id"], "a colleague")
        elif message["kind"] == "help":
            self._help[message["about"]] = (message["to"][0]["id"], message["id"])
        elif work := self._started_for.get(_answered_by(message)):
            self._answers.add(message["id"])
            self._started_for[message["id"]] = work
            self._pending[work].add(message["id"])
        if message["kind"] == "report":
            work = (message["sender"]["id"], message["in_reply_to"])
            self._reports[work] += 1
            if message["outcome"] == "done":
                yield from self._check_result("report", work, message["text"])

    def _on_help_answered(self, event):
        news = event["news"]
        if news["state"] == "replied":
            yield from self._check_result("help-reply", self._help[news["thread"]], news.get("text", ""))

    def _check_result(self, kind, work, text):
        if INTERIM in text:
            yield f"{kind}-is-interim", work[1]
        if self._pending[work] and work not in self._marked_done:
            yield f"{kind}-too-early", f"{work[1]} still waited for {sorted(self._pending[work])}"
        elif work in self._started_for.values():
            self.totals["results that came after a wait"] += 1

    # Rounds

    def _work_of(self, member, message):
        return self._started_for[message] if message in self._answers else (member, message)

    def _is_cancelled(self, work, event):
        message = self._messages[work[1]]
        told_at = self._withdrawn_help.get(message["about"]) if message["kind"] == "help" else None
        return work in self._cancelled or (told_at is not None and told_at < event["awake"])

    def _on_round_started(self, event):
        member = event["member"]
        self._rounds[member] = self._work_of(member, event["messages"][-1])
        for message in event["messages"]:
            if self._is_cancelled(self._work_of(member, message), event):
                yield "round-began-after-a-cancel", message

    def _on_round_cancelling(self, event):
        self._cancelling.add(event["member"])

    def _on_round_ended(self, event):
        member = event["member"]["id"]
        work = self._rounds.pop(member)
        if self._is_cancelled(work, event) and member not in self._cancelling:
            yield "round-not-told-to-stop", work[1]
        self._cancelling.discard(member)

    def _on_round_interrupted(self, event):
        self._interrupted[event["member"]["id"]] = self._rounds.pop(event["member"]["id"])
        self._cancelling.discard(event["member"]["id"])

    # Endings

    def _on_delivery_ended(self, event):
        work = (event["member"]["id"], event["message"])
        message = self._messages[event["message"]]
        self._open.discard(work)
        self._end(message["id"])
        if message["kind"] == "delegate" and work not in self._cancelled and event["outcome"] != "dismissed":
            self._owed.add(work)
        if event["outcome"] != "done" or work in self._marked_done:
            self._cancel(work)
        elif self._pending[work]:
            yield "delivery-ended-too-early", f"{work[1]} still waited for {sorted(self._pending[work])}"

    def _on_task_stopped(self, event):
        self._cancel_messages(lambda message: message["task"] == event["task"])

    def _on_message_edited(self, event):
        self._cancel_messages(lambda message: message["id"] == event["message"])

    def _cancel_messages(self, which):
        """The owner's order counts from now, even for a round that takes a moment to obey it."""
        self._cancelled.update(work for work in self._open if which(self._messages[work[1]]))

    def _cancel(self, work):
        """The delegations that it waits for are cancelled with it, and their own once they have ended."""
        self._cancelled.add(work)
        self._cancel_messages(lambda message: message["id"] in self._pending[work] - self._answers)
        if self._pending[work]:
            self.totals["waiting deliveries that were cancelled or failed"] += 1


def _answered_by(message):
    """The id of the thing that this message answers, if it answers any."""
    if claim := message["kind"] == "notice" and CLAIM_NOTICE.match(message["text"]):
        return claim[1]
    return message.get("in_reply_to") or message.get("about")
